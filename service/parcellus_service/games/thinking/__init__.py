"""The thinking process, in which the strong house bots choose, hints are found and reviews are judged."""

"""From a notice to a message that has been handed over."""

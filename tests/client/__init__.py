"""A package, so that the server of these tests stops after them. Even an idle one costs CPU."""

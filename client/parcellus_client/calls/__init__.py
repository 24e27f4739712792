"""The parts that `Client` is made of, by topic."""

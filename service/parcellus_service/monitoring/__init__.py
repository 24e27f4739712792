"""Seeing the service work: logs, metrics and its state."""

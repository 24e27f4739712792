"""The words that players read. The core gives facts, and this layer alone turns them into sentences."""

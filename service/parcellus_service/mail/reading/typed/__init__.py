"""Step 1: what the sender typed, apart from quotation, signature and what their mail program added."""

"""Step 2: what each typed line could mean on this turn."""

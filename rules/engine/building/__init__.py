"""Making a character: from a concept or another game, with starting gear, and choosing its moves."""

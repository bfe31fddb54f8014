"""From a reader's notebook to a campaign's rows: planning them, storing them in one step, and taking them back."""

"""What is known of the city: its people, the facts that join them, and its maps."""

"""What runs the app, and gives it streams, identity and addresses."""

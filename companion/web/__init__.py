"""The web app: who may do what, what each page shows, and live updates."""

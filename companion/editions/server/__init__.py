"""The server edition: one computer runs the app, and phones join it by QR code."""

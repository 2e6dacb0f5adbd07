"""What a request must pass: who is asking, what they may do, how often, and what they sent."""

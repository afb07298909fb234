"""What one seat may know of a state, and the states that it cannot tell apart."""

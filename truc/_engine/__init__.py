"""The game itself: a state, what is legal in it, and the state that an action leads to."""

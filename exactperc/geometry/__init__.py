"""The searches for separating planes, conflicts and margins. None of them is trusted."""

"""What `proofpress run NAME` offers to cite, each with an expression to paste."""

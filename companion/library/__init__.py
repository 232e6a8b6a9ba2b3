"""What is kept outside any position: saved armies and maps, and pictures."""

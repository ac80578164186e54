"""What every game has around its rules: seats, status, clocks, undo and the document."""

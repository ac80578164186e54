"""Round robins, gauntlets and ladders. They make ordinary games, and hear of each end through a job."""

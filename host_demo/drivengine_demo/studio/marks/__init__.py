"""What is drawn over the roads to show what the studio can change."""

"""What the studio can change beyond the street plan, each as commands for the editor."""

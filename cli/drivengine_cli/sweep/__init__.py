"""`drivengine sweep`: how much traffic a map carries, by runs at many densities."""

"""The playable town on Panda3D: metres, right-handed, Z up, with cars facing +x."""

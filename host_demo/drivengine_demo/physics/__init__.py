"""Ray-cast vehicles on PyBullet: metres, right-handed, Z up, with cars facing +x."""

"""The playable program: it joins the devices, the world, its picture and the studio."""

extends StaticBody
# The network's surface, to see and to drive on.

# By de_material: asphalt, pavement, median and kerb
const COLOURS := [Color("38383d"), Color("8c8a85"), Color("4d6b40"), Color("b3b0a8")]


func _init(shim: Reference) -> void:
	var faces := PoolVector3Array()
	var surface := SurfaceTool.new()
	surface.begin(Mesh.PRIMITIVE_TRIANGLES)
	for row in shim.invoke("surface"):
		surface.add_color(COLOURS[row[3]])
		surface.add_normal((row[1] - row[0]).cross(row[2] - row[0]).normalized())
		for corner in [row[0], row[2], row[1]]:  # Godot's front faces are clockwise
			surface.add_vertex(corner)
			faces.append(corner)
	var collider := CollisionShape.new()
	collider.shape = ConcavePolygonShape.new()
	collider.shape.set_faces(faces)
	add_child(collider)
	var view := MeshInstance.new()
	view.mesh = surface.commit()
	view.material_override = SpatialMaterial.new()
	view.material_override.vertex_color_use_as_albedo = true
	view.material_override.vertex_color_is_srgb = true
	add_child(view)

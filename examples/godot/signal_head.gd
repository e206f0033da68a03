extends Spatial
# Three lamps that hang over a stop line.

const Boxes := preload("boxes.gd")

const COLOURS := {1: Color.red, 2: Color.orange, 3: Color.green}  # by de_colour; dark has no lamp
const TO_THE_LEFT := [0.0, 0.8, -0.8, 1.6]  # m by de_turn, as a lane's turns share a stop line
const HEIGHT := 5.0  # m

var lamps := {}  # by de_colour

var _shown := 0


func _init(stop_line: Vector3, yaw: float, turn: int) -> void:
	var basis := Basis(Vector3.UP, yaw)
	transform = Transform(basis, stop_line + basis.xform(Vector3(TO_THE_LEFT[turn], HEIGHT, 0)))
	add_child(Boxes.make(Vector3(0.6, 1.6, 0.3), Color.black))
	for colour in COLOURS:
		var lamp := Boxes.make(Vector3(0.45, 0.45, 0.1), COLOURS[colour], true)
		lamp.translation = Vector3(0, 0.5 * (2 - colour), -0.2)  # its traffic comes from -Z
		lamp.visible = false
		lamps[colour] = lamp
		add_child(lamp)


func show_colour(colour: int) -> void:
	if colour != _shown:
		_shown = colour
		for each in lamps:
			lamps[each].visible = each == colour

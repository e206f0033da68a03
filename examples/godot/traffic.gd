extends Node
# Gives each car a body, and runs gather, step and scatter before each step of Godot's physics.

signal stepped

const Car := preload("car.gd")

# From de_event_kind in drivengine.h
const BODY_WANTED := 3
const BODY_RELEASED := 4
const RECOVERY_WANTED := 10

var cars := {}  # by id, which is too large for the 32-bit floats of a vector

var _shim: Reference
var _wanting := []  # ids
var _contacts := []  # pairs of ids


func _init(shim: Reference) -> void:
	_shim = shim


func _physics_process(dt: float) -> void:
	_follow_events()
	# After a step a car is a frame ahead of the physics, so it gets its body before the next.
	for id in _wanting:
		_place_body(id)
	_wanting.clear()
	_gather()
	_shim.invoke("step", [dt])
	_follow_events()
	for row in _shim.invoke("read_controls"):
		cars[row[0]].drive(row[1], row[2], row[3], dt)
	emit_signal("stepped")


func _gather() -> void:
	var rows := []
	for id in cars:
		rows.append([id] + cars[id].motion())
	_shim.invoke("write_transforms", rows)
	_shim.invoke("write_contacts", _contacts)
	_contacts.clear()


func _follow_events() -> void:
	for event in _shim.invoke("read_events"):
		match event[0]:
			BODY_WANTED, RECOVERY_WANTED:
				_wanting.append(event[1])
			BODY_RELEASED:
				_remove_body(event[1])


# A car that is recovered gets a new body too.
func _place_body(id: int) -> void:
	for motion in _shim.invoke("wanted_transform", [id]):
		for spec in _shim.invoke("spec_of", [id]):
			_remove_body(id)
			var car := Car.new(id, spec, motion)
			car.connect("body_entered", self, "_on_touch", [id])
			add_child(car)
			cars[id] = car
			_shim.invoke("confirm_body", [id])


func _remove_body(id: int) -> void:
	if id in cars:
		cars[id].free()
		cars.erase(id)
		for row in range(_contacts.size() - 1, -1, -1):
			if id in _contacts[row]:
				_contacts.remove(row)


# Both cars hear of a touch, and one reports it.
func _on_touch(other: Node, id: int) -> void:
	if other is Car and id < other.id:
		_contacts.append([id, other.id])

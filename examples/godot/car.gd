extends VehicleBody
# A box on four wheels. It faces +Z, so +X is to its left. Its origin is its centre of mass.

const Boxes := preload("boxes.gd")

# By de_vehicle_class: the mass in kg, the height in m, and full throttle and brake in m/s^2
const CHASSIS := {
	0: [1400.0, 1.45, 4.4, 9.0],
	1: [2400.0, 2.2, 3.8, 8.5],
	2: [13000.0, 3.1, 3.2, 7.5],
	3: [11000.0, 3.4, 3.2, 7.5],
}
const GRAVITY := 9.8  # m/s^2, the project's
const CENTRE_HEIGHT := 0.55  # m above the road
const GROUND_CLEARANCE := 0.28  # m under the box, which is more than a kerb
const WHEEL_RADIUS := 0.33  # m
const SPRING_LENGTH := 0.3  # m
const STIFFNESS := 30.0  # 1/s^2 for each wheel, as Godot multiplies it by the mass
const DAMPING := 3.0  # 1/s, likewise

var id: int
var length: float
var width: float

var _steering_lock: float
var _steering_exponent: float
var _most_drive: float  # N at each wheel
var _most_braking: float  # N at each wheel
var _wheels := []


# `spec` and `motion` are rows of the shim's spec_of and wanted_transform.
func _init(car: int, spec: Array, motion: Array) -> void:
	var chassis: Array = CHASSIS.get(spec[0], CHASSIS[0])
	id = car
	length = spec[1]
	width = spec[2]
	_steering_lock = spec[5]
	_steering_exponent = spec[6]
	mass = chassis[0]
	_most_drive = chassis[2] * mass / 4
	_most_braking = chassis[3] * mass / 4
	can_sleep = false  # a wheel's force would not wake it
	contact_monitor = true
	contacts_reported = 4
	_add_box(chassis[1])
	for left in [width / 2 - 0.13, 0.13 - width / 2]:
		_add_wheel(left, spec[4] + spec[3] / 2, true)
		_add_wheel(left, spec[4] - spec[3] / 2, false)
	var basis := Basis(motion[1])
	var arm := basis.y * CENTRE_HEIGHT
	transform = Transform(basis, motion[0] + arm)
	linear_velocity = motion[2] + motion[3].cross(arm)
	angular_velocity = motion[3]


# A de_transform, which is about the centre of the footprint at road level.
func motion() -> Array:
	var arm := -transform.basis.y * CENTRE_HEIGHT
	var velocity := linear_velocity + angular_velocity.cross(arm)
	var is_grounded := false
	for wheel in _wheels:
		is_grounded = is_grounded or wheel.is_in_contact()
	var turn := transform.basis.get_rotation_quat()
	return [transform.origin + arm, turn, velocity, angular_velocity, is_grounded]


# The controls go straight to the wheels. Godot ignores the brake under engine force, but
# DrivEngine never asks for both.
func drive(to_the_right: float, throttle: float, braking: float, dt: float) -> void:
	steering = -sign(to_the_right) * pow(abs(to_the_right), _steering_exponent) * _steering_lock
	engine_force = throttle * _most_drive
	brake = braking * _most_braking * dt  # an impulse


func _add_box(height: float) -> void:
	var size := Vector3(width, height - GROUND_CLEARANCE, length)
	var collider := CollisionShape.new()
	collider.shape = BoxShape.new()
	collider.shape.extents = size / 2
	collider.translation.y = (height + GROUND_CLEARANCE) / 2 - CENTRE_HEIGHT
	collider.add_child(Boxes.make(size, Color.from_hsv(randf(), 0.6, 0.9)))
	add_child(collider)


func _add_wheel(left: float, ahead: float, is_front: bool) -> void:
	var wheel := VehicleWheel.new()
	wheel.use_as_steering = is_front
	wheel.use_as_traction = true
	wheel.wheel_radius = WHEEL_RADIUS
	wheel.wheel_rest_length = SPRING_LENGTH
	wheel.wheel_friction_slip = 1.1
	wheel.suspension_stiffness = STIFFNESS
	wheel.suspension_travel = SPRING_LENGTH
	wheel.suspension_max_force = 2 * mass * GRAVITY
	wheel.damping_compression = DAMPING
	wheel.damping_relaxation = DAMPING
	# It is mounted so that the loaded car starts at its ride height, and does not bounce. Godot
	# casts its ray from one radius above the mount, and scales the hit as if it had not.
	var reach := SPRING_LENGTH + WHEEL_RADIUS
	var loaded := (reach - GRAVITY / (4 * STIFFNESS)) * (reach + WHEEL_RADIUS) / reach
	wheel.translation = Vector3(left, loaded - WHEEL_RADIUS - CENTRE_HEIGHT, ahead)
	add_child(wheel)
	_wheels.append(wheel)

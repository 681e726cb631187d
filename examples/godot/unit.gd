extends Node2D
## Walks to the tile that is clicked. Export the map first, from this folder:
## isogen --preset tycoon -o map.tscn

const Map: GDScript = preload("res://isogen_map.gd")

## Tiles a second.
@export var speed: float = 5.0

var route: Array[Vector2i] = []

@onready var map: Map = $"../Map"
@onready var body: Node2D = $Body


func _ready() -> void:
	var markers: Array[Node] = map.find_children("*", "Marker2D")
	var start: Marker2D = markers.front() if markers else null
	position = start.position if start else map.project(map.size / 2.0)


func _unhandled_input(event: InputEvent) -> void:
	var click: InputEventMouseButton = map.make_input_local(event) as InputEventMouseButton
	if click and click.pressed and click.button_index == MOUSE_BUTTON_LEFT:
		route = map.find_path(Vector2i(map.unproject(position)), map.tile_at(click.position))


func _process(delta: float) -> void:
	if route:
		var goal: Vector2 = Vector2(route[0]) + Vector2(0.5, 0.5)
		var point: Vector2 = map.unproject(position).move_toward(goal, speed * delta)
		position = map.project(point)
		if point.is_equal_approx(goal):
			route.pop_front()
	# The node stays at level 0, where it sorts among the props.
	body.position = map.lift_at(position)

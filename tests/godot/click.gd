extends SceneTree
## Clicks the last town in the example, and prints the tiles that the unit then walks over.

const Map: GDScript = preload("res://isogen_map.gd")
const Unit: GDScript = preload("res://unit.gd")


func _initialize() -> void:
	var scene: PackedScene = load("res://main.tscn")
	var main: Node2D = scene.instantiate()
	root.add_child(main)
	for _frame: int in 3:
		await process_frame
	var map: Map = main.get_node("Map")
	var unit: Unit = main.get_node("Unit")
	var click: InputEventMouseButton = InputEventMouseButton.new()
	click.button_index = MOUSE_BUTTON_LEFT
	click.pressed = true
	var goal: Vector2i = map.get_node("Towns").get_child(-1).get_meta("tile")
	click.position = map.get_global_transform_with_canvas() * map.tile_position(goal)
	root.push_input(click, true)
	while unit.route:
		await process_frame
		var tile: Vector2i = Vector2i(map.unproject(unit.position))
		print("on ", tile, " ", map.terrain_at(tile)["terrain"])
	print("drawn at ", unit.body.global_position.round())
	quit()

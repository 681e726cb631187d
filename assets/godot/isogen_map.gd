extends Node2D
## A map that isogen exported. Instance it in a scene of your own, and it is safe to export again.
##
## A point is in tiles, a height in levels, and a pixel in this node's own coordinates.
## Put a unit's node at [code]project(point)[/code] and lift only its sprite, by [method lift_at].
## It then sorts among the props, and collides with what cannot be walked.

const WALKABLE: int = 1
const BUILDABLE: int = 2

@export_storage var size: Vector2i
@export_storage var tile_width: int
@export_storage var level_step: int
## The properties of each terrain, with its name under "terrain".
@export_storage var terrains: Array[Dictionary]
## These go row by row. There is one more corner than there are tiles each way.
@export_storage var corners: PackedByteArray
@export_storage var water: PackedByteArray
@export_storage var terrain: PackedByteArray
@export_storage var flags: PackedByteArray

var _paths: AStarGrid2D


func has_tile(tile: Vector2i) -> bool:
	return Rect2i(Vector2i.ZERO, size).has_point(tile)


func is_walkable(tile: Vector2i) -> bool:
	return has_tile(tile) and flags[_index(tile)] & WALKABLE != 0


func is_buildable(tile: Vector2i) -> bool:
	return has_tile(tile) and flags[_index(tile)] & BUILDABLE != 0


## The properties of a tile's terrain, or none outside the map.
func terrain_at(tile: Vector2i) -> Dictionary:
	return terrains[terrain[_index(tile)]] if has_tile(tile) else {}


## The height of the drawn ground. Outside the map it is that of the nearest edge.
func height_at(point: Vector2) -> float:
	var tile: Vector2i = _nearest_tile(point)
	var u: float = clampf(point.x - tile.x, 0.0, 1.0)
	var v: float = clampf(point.y - tile.y, 0.0, 1.0)
	var first: int = tile.y * (size.x + 1) + tile.x
	var n: int = corners[first]
	var e: int = corners[first + 1]
	var w: int = corners[first + size.x + 1]
	var s: int = corners[first + size.x + 2]
	# A tile is two triangles, which meet on one diagonal or the other.
	if e == w and (n != s or e > n):
		if u + v <= 1.0:
			return n + (e - n) * u + (w - n) * v
		return s + (w - s) * (1.0 - u) + (e - s) * (1.0 - v)
	if u >= v:
		return n + (e - n) * u + (s - e) * v
	return n + (s - w) * u + (w - n) * v


## The same, or the level of the water there, which is that of a bridge.
func surface_at(point: Vector2) -> float:
	return maxf(height_at(point), water[_index(_nearest_tile(point))])


## The pixel of a point at a height.
func project(point: Vector2, height: float = 0.0) -> Vector2:
	var flat: Vector2 = Vector2(point.x - point.y, (point.x + point.y) / 2.0) * tile_width / 2.0
	return flat + Vector2.UP * height * level_step


## The point that is drawn at a pixel, if it lies at this height.
func unproject(pixel: Vector2, height: float = 0.0) -> Vector2:
	var across: float = pixel.x / tile_width
	var down: float = (pixel.y + height * level_step) * 2.0 / tile_width
	return Vector2(down + across, down - across)


## How far to move the sprite of a unit whose node is at this pixel.
func lift_at(pixel: Vector2) -> Vector2:
	return Vector2.UP * surface_at(unproject(pixel)) * level_step


## The pixel at which the middle of a tile is drawn.
func tile_position(tile: Vector2i) -> Vector2:
	var middle: Vector2 = Vector2(tile) + Vector2(0.5, 0.5)
	return project(middle, surface_at(middle))


## The tile whose ground or bridge is drawn at a pixel. It may lie outside the map.
func tile_at(pixel: Vector2) -> Vector2i:
	# Ground never hides ground, so the line of sight meets it once.
	var low: float = 0.0
	var high: float = 256.0
	for _step: int in 28:
		var middle: float = (low + high) / 2.0
		if height_at(unproject(pixel, middle)) > middle:
			low = middle
		else:
			high = middle
	var ground: Vector2 = unproject(pixel, low)
	var surface: float = surface_at(ground)
	var on_surface: Vector2i = Vector2i(unproject(pixel, surface).floor())
	var is_bridge: bool = terrain_at(on_surface).get("terrain") == "bridge"
	return on_surface if is_bridge and surface > height_at(ground) else Vector2i(ground.floor())


## The cheapest tiles to walk, with both ends, or none if there is no way.
func find_path(from: Vector2i, to: Vector2i) -> Array[Vector2i]:
	if not has_tile(from) or not is_walkable(to):
		return []
	if _paths == null:
		_paths = _lay_paths()
	# A unit may leave a tile that it could not enter.
	_paths.set_point_solid(from, false)
	var path: Array[Vector2i] = _paths.get_id_path(from, to)
	_paths.set_point_solid(from, not is_walkable(from))
	return path


func _lay_paths() -> AStarGrid2D:
	var paths: AStarGrid2D = AStarGrid2D.new()
	paths.region = Rect2i(Vector2i.ZERO, size)
	paths.diagonal_mode = AStarGrid2D.DIAGONAL_MODE_NEVER
	paths.default_compute_heuristic = AStarGrid2D.HEURISTIC_MANHATTAN
	paths.default_estimate_heuristic = AStarGrid2D.HEURISTIC_MANHATTAN
	paths.update()
	# The search finds the cheapest way only if no step costs less than 1.
	var least: float = INF
	for properties: Dictionary in terrains:
		if properties["walkable"]:
			least = minf(least, _cost(properties))
	for y: int in size.y:
		for x: int in size.x:
			var tile: Vector2i = Vector2i(x, y)
			paths.set_point_solid(tile, not is_walkable(tile))
			paths.set_point_weight_scale(tile, _cost(terrain_at(tile)) / least)
	return paths


func _cost(properties: Dictionary) -> float:
	var cost: float = properties["cost"]
	return maxf(cost, 0.001)


func _index(tile: Vector2i) -> int:
	return tile.y * size.x + tile.x


func _nearest_tile(point: Vector2) -> Vector2i:
	return Vector2i(point.floor()).clamp(Vector2i.ZERO, size - Vector2i.ONE)

--!strict
-- Rays that find what a character can stand on or bump its head on, as the model's facts.

local Facts = require("../Model/Rules/Facts")
local JointTable = require("../Model/Skeleton/Joints")
local MovingFloors = require("./MovingFloors")
local Probing = require("../Model/Surroundings/Probing")
local Rig = require("../Rig")
local Rules = require("../Model/Rules/Probes")

local PARTS_SKIPPED = 48 -- by one ray through a heap of bodies, before it gives up
local WATER_DEPTH = 100 -- studs above the root from which a surface is looked for

local Joint = JointTable.Joint

local LIMB_NAMES = Rig.KNOWN_NAMES

-- A limb, or something worn on one. A Humanoid alone proves nothing: maps and boats have them too.
local function isOfABody(part: BasePart): boolean
	local model = part:FindFirstAncestorOfClass("Model")
	while model and not model:FindFirstChildOfClass("Humanoid") do
		model = model:FindFirstAncestorOfClass("Model")
	end
	if not (model and (model:FindFirstChild("Torso") or model:FindFirstChild("LowerTorso"))) then
		return model ~= nil and part.Name == "HumanoidRootPart"
	end
	local limb: BasePart? = if LIMB_NAMES[part.Name] then part else part.AssemblyRootPart
	return limb ~= nil and limb.Parent == model and LIMB_NAMES[limb.Name] == true
end

local function newFilter(rig: Rig.Rig): RaycastParams
	local filter = RaycastParams.new()
	filter.FilterType = Enum.RaycastFilterType.Exclude
	filter.FilterDescendantsInstances = { rig.Model }
	filter.CollisionGroup = rig.Root.CollisionGroup
	filter.RespectCanCollide = true
	filter.IgnoreWater = true
	rig.Filter = filter
	return filter
end

local Probes = {}

--- The first thing along a ray that the character would collide with, other than somebody's body.
function Probes.cast(rig: Rig.Rig, origin: Vector3, direction: Vector3): RaycastResult?
	local filter = rig.Filter or newFilter(rig)
	for _ = 0, PARTS_SKIPPED do
		local result = workspace:Raycast(origin, direction, filter)
		if not (result and isOfABody(result.Instance :: BasePart)) then
			return result
		end
		filter:AddToFilter(result.Instance)
	end
	return nil
end

--- Casts the ray that the model has put in a probe, and returns the part that it hit.
function Probes.answer(probe: Probing.Probe, rig: Rig.Rig): BasePart?
	local start = Vector3.new(probe.StartX, probe.StartY, probe.StartZ)
	local result = Probes.cast(rig, start, Vector3.new(probe.ReachX, probe.ReachY, probe.ReachZ))
	probe.Hit = result ~= nil
	if not result then
		return nil
	end
	local point, normal = result.Position, result.Normal
	probe.PointX, probe.PointY, probe.PointZ = point.X, point.Y, point.Z
	probe.NormalX, probe.NormalY, probe.NormalZ = normal.X, normal.Y, normal.Z
	return result.Instance :: BasePart
end

--- The first thing along a ray that is this instance, water included.
function Probes.castAt(target: Instance, origin: Vector3, direction: Vector3): RaycastResult?
	local filter = RaycastParams.new()
	filter.FilterType = Enum.RaycastFilterType.Include
	filter.FilterDescendantsInstances = { target }
	return workspace:Raycast(origin, direction, filter)
end

--- From the floor to the centre of the root, as the Humanoid would hold it now.
function Probes.standingHeight(rig: Rig.Rig): number
	return rig.Humanoid.HipHeight + rig.Root.Size.Y / 2 + rig.Legs
end

-- Returns the velocity with which the floor carries what is on it.
local function readFloor(floor: Facts.Floor, rig: Rig.Rig, position: Vector3): Vector3
	local scale = rig.Skeleton.Scale
	local down = Vector3.new(0, -Rules.floorDepth(Probes.standingHeight(rig), 0, scale), 0)
	floor.Found, floor.UnderMiddle = false, false
	for place, offset in Rules.FOOTPRINT do
		local result = Probes.cast(rig, position + Vector3.new(offset.X, 0, offset.Z) * scale, down)
		if not result and place == 1 and Rules.mayBeSunk(rig.Root.CFrame.UpVector.Y) then
			result = Probes.cast(rig, position + Vector3.yAxis * Rules.SUNK_DEPTH * scale, down)
		end
		if result then
			floor.Found, floor.UnderMiddle, floor.Height = true, place == 1, result.Position.Y
			local normal = result.Normal
			floor.SlopeX, floor.SlopeZ = Rules.slopeOf(normal.X, normal.Y, normal.Z)
			return MovingFloors.read(floor, rig, result)
		end
	end
	return MovingFloors.read(floor, rig, nil)
end

-- An R6 leg is one part, so its hip joint holds the shin.
local function hasLegs(rig: Rig.Rig): boolean
	local limbs = rig.ByJoint
	if rig.Skeleton.IsR6 then
		return (limbs[Joint.LeftHip] or limbs[Joint.RightHip]) ~= nil
	end
	return (limbs[Joint.LeftKnee] or limbs[Joint.RightKnee]) ~= nil
end

--- Reads the body, and its floor unless that is kept. A model with no rig may still have a Humanoid.
function Probes.readBody(facts: Facts.Facts, model: Model, rig: Rig.Rig?, keepsFloor: boolean?)
	local humanoid = if rig then rig.Humanoid else model:FindFirstChildOfClass("Humanoid")
	facts.HasRig, facts.HasHealth = rig ~= nil, not Rig.isDead(humanoid)
	facts.Seated = humanoid ~= nil and humanoid.SeatPart ~= nil
	if not rig then
		return
	end
	local cframe, walk = rig.Root.CFrame, rig.Humanoid.MoveDirection
	local heading = math.atan2(-cframe.LookVector.X, -cframe.LookVector.Z)
	local carry = if keepsFloor then Vector3.zero else readFloor(facts.Floor, rig, cframe.Position)
	local velocity = Rig.velocityOf(rig.Root) - carry
	facts.PositionX, facts.PositionY, facts.PositionZ = cframe.X, cframe.Y, cframe.Z
	facts.Scale, facts.WalkX, facts.WalkZ = rig.Skeleton.Scale, walk.X, walk.Z
	facts.HasLegs, facts.Gravity = hasLegs(rig), workspace.Gravity
	facts.Heading = if heading == heading then heading else 0 -- its owner can make it NaN
	facts.VelocityX, facts.VelocityY, facts.VelocityZ = velocity.X, velocity.Y, velocity.Z
end

--- After `readBody`: finds how high a body in the air is, for a move.
function Probes.readAltitude(facts: Facts.Facts, rig: Rig.Rig)
	local down = Vector3.new(0, -Rules.FALL_REACH * facts.Scale, 0)
	local result = if facts.Floor.Found then nil else Probes.cast(rig, rig.Root.Position, down)
	facts.Altitude = if result then result.Distance else 0
end

--- Whether terrain water covers the root.
function Probes.isInWater(rig: Rig.Rig): boolean
	local above = rig.Root.Position + Vector3.new(0, WATER_DEPTH, 0)
	local down = Vector3.new(0, -WATER_DEPTH - rig.Root.Size.Z, 0)
	local result = Probes.castAt(workspace.Terrain, above, down)
	return result ~= nil and result.Material == Enum.Material.Water
end

--- After `readBody`: finds what a get-up needs to know.
function Probes.readRoom(facts: Facts.Facts, rig: Rig.Rig)
	local position, top = rig.Root.Position, facts.Floor.Height + Rules.HEADROOM * facts.Scale
	facts.HasRoom = facts.Floor.Found
		and Probes.cast(rig, position, Vector3.new(0, top - position.Y, 0)) == nil
	facts.InWater = Probes.isInWater(rig)
end

return table.freeze(Probes)

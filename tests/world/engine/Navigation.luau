-- Humanoid:Move and Humanoid:MoveTo: the direction in which a Humanoid walks.

local Classes = require("./Classes")
local Datatypes = require("./Datatypes")
local Mechanism = require("./Mechanism")
local Node = require("./Node")
local Proxy = require("./Proxy")

local Vector3 = Datatypes.Vector3

local Navigation = {}

local MOVE_TO_TIMEOUT = 8 -- seconds
local MIN_ARRIVAL_DISTANCE = 1 -- studs
local ARRIVAL_LOOKAHEAD = 1 / 16 -- seconds of travel that count as arrival
local MIN_MOVE_LENGTH = math.sqrt(1e-5) -- a shorter argument of Move is no direction
local HORIZONTAL = vector.create(1, 0, 1)

-- The horizontal offset, in studs, from `root` to the target of MoveTo.
local function computeTargetOffset(humanoid, root)
	local point, part = humanoid.props.WalkToPoint, humanoid.props.WalkToPart
	local target = if part then Mechanism.cframe(part) * point else point
	return Datatypes.toNative(target - Mechanism.cframe(root).Position) * HORIZONTAL
end

-- The walking velocity as a fraction of WalkSpeed, in world space.
function Navigation.getWalkDirection(humanoid, root)
	if not humanoid.props.moveToId then
		return Datatypes.toNative(humanoid.props.walk)
	end
	local offset = computeTargetOffset(humanoid, root)
	return if offset == vector.zero then offset else vector.normalize(offset)
end

local function finishMoveTo(humanoid, isReached)
	Node.set(humanoid, "moveToId", false, true)
	Node.fire(humanoid, "MoveToFinished", isReached)
end

-- Each peer detects arrival and the timeout for itself. `root` is nil once it has been removed.
function Navigation.step(humanoid, root, deltaTime)
	if not humanoid.props.moveToId then
		return
	end
	local part = humanoid.props.WalkToPart
	if not root or (part and not part.inWorkspace) then
		finishMoveTo(humanoid, true)
		return
	end
	local lookahead = vector.magnitude(Mechanism.of(root).velocity) * ARRIVAL_LOOKAHEAD
	local distance = vector.magnitude(computeTargetOffset(humanoid, root))
	humanoid.moveToElapsed += deltaTime
	if distance < math.max(MIN_ARRIVAL_DISTANCE, lookahead) then
		finishMoveTo(humanoid, true)
	elseif humanoid.moveToElapsed >= MOVE_TO_TIMEOUT then
		finishMoveTo(humanoid, false)
	end
end

-- Call after a script writes the CFrame of `part`. A write to a Humanoid's root ends its MoveTo.
function Navigation.onTeleported(part)
	local isRoot = part.props.Name == "HumanoidRootPart" and part.parent
	local humanoid = isRoot and Node.childOfClass(part.parent, "Humanoid")
	if humanoid and humanoid.props.moveToId then
		Node.set(humanoid, "moveToId", false) -- the server's write also stops an owning client
		finishMoveTo(humanoid, false)
	end
end

local moveToCount = 0

local function startMoveTo(humanoid, point)
	moveToCount += 1
	Node.set(humanoid, "WalkToPoint", point)
	Node.set(humanoid, "walk", Vector3.zero)
	Node.set(humanoid, "moveToId", moveToCount)
end

Classes.define("Humanoid", {
	-- `walk` is the last argument of Move, at most 1 long. `moveToId` is false outside a MoveTo.
	defaults = { walk = Vector3.zero, moveToId = false, WalkToPoint = Vector3.zero },
	get = {
		WalkToPart = function(humanoid)
			return humanoid.props.WalkToPart
		end,
	},
	set = { WalkToPoint = startMoveTo },
	methods = {
		Move = function(humanoid, direction, relativeToCamera)
			assert(
				not relativeToCamera,
				"the mock engine does not model Move relative to the camera"
			)
			Classes.checkFinite("Move", direction)
			local length = direction.Magnitude
			local walk = if length <= MIN_MOVE_LENGTH
				then Vector3.zero
				else direction / math.max(length, 1)
			Node.set(humanoid, "walk", walk)
		end,
		MoveTo = function(humanoid, location, part)
			location = Classes.coerce("location", "Vector3", location)
			part = part and Proxy.node(part, humanoid.peer)
			part = if part and part.class.isA.BasePart then part else nil
			Node.set(humanoid, "WalkToPart", part)
			startMoveTo(
				humanoid,
				if part then Mechanism.cframe(part):PointToObjectSpace(location) else location
			)
		end,
	},
	events = { "MoveToFinished" },
	changed = {
		moveToId = function(humanoid)
			humanoid.moveToElapsed = 0
		end,
		walk = function(humanoid)
			if humanoid.props.walk ~= Vector3.zero then
				Node.set(humanoid, "moveToId", false)
			end
		end,
	},
})

return Navigation

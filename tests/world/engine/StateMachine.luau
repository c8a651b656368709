-- The Humanoid's step, in which it takes a requested state or changes state by itself.

local Collisions = require("./Collisions")
local Controllers = require("./Controllers")
local Datatypes = require("./Datatypes")
local Humanoids = require("./Humanoids")
local Mechanism = require("./Mechanism")
local Navigation = require("./Navigation")
local Node = require("./Node")
local Ownership = require("./Ownership")
local Queries = require("./Queries")
local Stock = require("./Stock")

local Enum = Datatypes.Enum

local StateMachine = {}

local TRIP_SECONDS = 3 -- after which FallingDown ends by itself
local TRIP_UP_Y, RECOVERED_UP_Y = 0.7, 0.9 -- of the root's UpVector
local CAN_TRIP = { Running = true, Landed = true, Climbing = true }

-- The state that the owner's Humanoid moves to by itself, given what it stands on.
local function computeNextState(humanoid, root)
	local state, props, world = humanoid.state, humanoid.props, humanoid.peer.world
	local upY = Mechanism.cframe(root).UpVector.Y
	if state == "Dead" or state == "Physics" or humanoid.forced then
		return state
	elseif props.Sit then
		return "Seated"
	elseif props.PlatformStand then
		return "PlatformStanding"
	elseif state == "Ragdoll" then
		return "GettingUp"
	elseif state == "FallingDown" then
		return if world.now - humanoid.enteredAt > TRIP_SECONDS then "GettingUp" else state
	elseif Queries.inWater(world, root.mechanism.center) then
		return "Swimming"
	elseif state == "GettingUp" then
		return if upY > RECOVERED_UP_Y then "Running" else state
	elseif CAN_TRIP[state] and upY < TRIP_UP_Y and not humanoid.disabled.FallingDown then
		return "FallingDown"
	elseif not humanoid.floor then
		return "Freefall"
	elseif props.Jump then
		return "Jumping"
	end
	return if state == "Freefall" then "Landed" else "Running"
end

local function updateState(humanoid, root)
	local props, mechanism = humanoid.props, Mechanism.of(root)
	if humanoid.neckCheckedIn ~= mechanism then -- any change to a joint rebuilds the mechanism
		humanoid.neckCheckedIn = mechanism
		Humanoids.killIfNeckLost(humanoid)
	end
	humanoid.wasAlive = humanoid.wasAlive or props.Health > 0
	if props.Health <= 0 and humanoid.wasAlive then -- a clone of a corpse never dies
		Humanoids.enter(humanoid, "Dead")
	end
	if humanoid.state == "Dead" and humanoid.peer.isServer then
		Node.set(humanoid, "Health", 0)
	elseif not Ownership.isMine(root) then
		return
	elseif Humanoids.isAnchoredSinceArrival(humanoid, root) and not props.Sit then
		Humanoids.enter(humanoid, "FallingDown")
	elseif humanoid.isSimulated and (props.Sit or not mechanism.anchored) then
		if props.Jump then
			Node.set(humanoid, "Sit", false)
		end
		Humanoids.enter(humanoid, computeNextState(humanoid, root))
		Node.set(humanoid, "Jump", false)
	end
end

local function reportMotion(humanoid, root)
	local floor = Ownership.isMine(root) and humanoid.floor
	Node.set(humanoid, "FloorMaterial", if floor then floor.props.Material else Enum.Material.Air)
	local animated = humanoid.peer.world.options.stockAnimate
	if humanoid.state == "Running" and (humanoid.signals or animated) then
		local relative = Mechanism.of(root).velocity
			- (floor and Mechanism.of(floor).velocity or vector.zero)
		local speed = math.sqrt(relative.x ^ 2 + relative.z ^ 2)
		if not humanoid.speed or math.abs(speed - humanoid.speed) > 0.01 then
			humanoid.speed = speed
			Node.fire(humanoid, "Running", speed)
		end
	end
	if animated then
		Stock.animate(humanoid, humanoid.speed or 0)
	end
end

-- Between PreAnimation and PreSimulation, on every peer.
function StateMachine.stepHumanoid(humanoid, deltaTime)
	local requestedState = humanoid.requestedState
	humanoid.requestedState = nil
	if requestedState and Humanoids.canChangeState(humanoid, requestedState) then
		Humanoids.enter(humanoid, requestedState, true)
	end
	local root = Humanoids.rootOf(humanoid)
	Navigation.step(humanoid, root, deltaTime)
	if not (root and humanoid.inWorkspace) then
		return
	end
	humanoid.hasBeenUnanchored = not Humanoids.isAnchoredSinceArrival(humanoid, root)
	if humanoid.props.EvaluateStateMachine or Controllers.managerOf(humanoid) then
		Collisions.resetSingleCollider(humanoid)
		updateState(humanoid, root)
		reportMotion(humanoid, root)
	end
end

return StateMachine

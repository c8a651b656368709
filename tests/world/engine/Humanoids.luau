-- The Humanoid's members: its states, its health and its neck.

local Classes = require("./Classes")
local Collisions = require("./Collisions")
local Controllers = require("./Controllers")
local Datatypes = require("./Datatypes")
local Mechanism = require("./Mechanism")
local Navigation = require("./Navigation")
local Node = require("./Node")
local Ownership = require("./Ownership")
local Stock = require("./Stock")

local Enum, Vector3 = Datatypes.Enum, Datatypes.Vector3
local States = Enum.HumanoidStateType

local Humanoids = {
	ON_FEET = { Running = true, Landed = true, Jumping = true, Freefall = true, GettingUp = true },
	LIFT_OFF_SPEED = 5, -- studs/s upward beyond which it has left the floor
	TURN_RATE = 8, -- 1/s, of AutoRotate: its stiffness, 800, over its damping, 100
	WATER_DRAG = 4, -- 1/s
}

local DEFAULT_GRAVITY = 196.2 -- studs/s^2
local UP, FLAT = vector.create(0, 1, 0), vector.create(1, 0, 1)

local function isR6(humanoid)
	return humanoid.props.RigType == Enum.HumanoidRigType.R6
end

local function findTorso(humanoid)
	return Node.child(humanoid.parent, if isR6(humanoid) then "Torso" else "UpperTorso")
end

local function rootOf(humanoid)
	return humanoid.parent
		and (Node.child(humanoid.parent, "HumanoidRootPart") or findTorso(humanoid))
end
Humanoids.rootOf = rootOf

-- From the bottom of the root part to the soles, in studs.
function Humanoids.legLength(humanoid, root)
	local leg = isR6(humanoid)
		and (Node.child(root.parent, "Left Leg") or Node.child(root.parent, "Right Leg"))
	return humanoid.props.HipHeight + (if leg then leg.props.Size.Y else 0)
end

-- The cap on the walking acceleration, in studs/s^2, of a character of `mass`, at any gravity.
function Humanoids.getMaxWalkAcceleration(humanoid, mass)
	local options, floor = humanoid.peer.world.options, humanoid.floor
	if not floor then
		return options.airBraking
	end
	return options.braking or Mechanism.physicalProperties(floor).Friction * mass * DEFAULT_GRAVITY
end

-- The way a body would face if it stood up.
function Humanoids.facing(box)
	local right = box.x * FLAT
	return vector.normalize(
		if math.abs(box.x.y) < 0.9 then vector.cross(UP, right) else -box.z * FLAT
	)
end

-- The state whose forces act on the body, or false if none do.
function Humanoids.stance(humanoid)
	if Controllers.managerOf(humanoid) and humanoid.state ~= "Dead" then
		local standing = if humanoid.state == "Jumping" then "Jumping" else "Running"
		return Controllers.holdsUp(humanoid) and standing
	end
	return humanoid.props.EvaluateStateMachine and humanoid.state
end

function Humanoids.isMine(humanoid)
	local root = rootOf(humanoid)
	return if root then Ownership.isMine(root) else humanoid.peer.isServer
end

-- Destroys the joints and AnimationConstraints in `character`. Sockets remain.
local function breakJoints(character)
	for _, node in Node.subtree(character) do
		if node.class.hooks.role == "joint" then
			Node.destroy(node)
		end
	end
end

local function applyDeath(humanoid)
	local props, root = humanoid.props, rootOf(humanoid)
	Ownership.reclaimCorpse(humanoid, root)
	Node.set(humanoid, "Health", 0)
	if root then
		Mechanism.partChanged(root) -- a living Humanoid that is welded to it takes over
	end
	if props.BreakJointsOnDeath and root then
		Node.set(root, "CanCollide", true, true)
	end
	if
		humanoid.peer.isServer
		and props.BreakJointsOnDeath
		and props.RequiresNeck
		and humanoid.parent
	then
		breakJoints(humanoid.parent)
	end
	Node.fire(humanoid, "Died")
end

-- Enters the state named `state`. A disabled state is entered only if `isRequested` by ChangeState.
function Humanoids.enter(humanoid, state, isRequested)
	local old = humanoid.state
	local managed = Controllers.managerOf(humanoid) ~= nil
	local isDisabled = humanoid.disabled[state] and not isRequested
	if state == old or (if managed then state == "Physics" else isDisabled) then
		return
	end
	humanoid.state, humanoid.enteredAt = state, humanoid.peer.world.now
	humanoid.speed, humanoid.forced, humanoid.isSimulated = nil, nil, false
	if humanoid.props.EvaluateStateMachine or managed then
		Node.mark(humanoid, "state")
	end
	if humanoid.inWorkspace then
		Collisions.applyToBody(humanoid)
	end
	Stock.stateChanged(humanoid, state)
	Node.fire(humanoid, "StateChanged", States[old], States[state])
	if state == "Dead" then
		applyDeath(humanoid)
	end
end

-- Whether the root part has been anchored ever since the Humanoid entered Workspace.
function Humanoids.isAnchoredSinceArrival(humanoid, root)
	Mechanism.of(root)
	return not humanoid.hasBeenUnanchored and root.assembly.root.props.Anchored
end

-- Whether this peer may change the state of `humanoid` to the one named `state`.
function Humanoids.canChangeState(humanoid, state)
	local root = humanoid.inWorkspace and rootOf(humanoid)
	return root
		and not Humanoids.isAnchoredSinceArrival(humanoid, root)
		and (Ownership.isMine(root) or (state == "Dead" and humanoid.peer.isServer))
end

local function setHealth(humanoid, health)
	Node.set(humanoid, "Health", math.clamp(health, 0, humanoid.props.MaxHealth))
end

-- Whether any active joint or socket links the Head to the torso.
local function hasNeck(humanoid)
	local head, torso, isLinked = Node.child(humanoid.parent, "Head"), findTorso(humanoid), false
	if not (head and torso) then
		return not humanoid.peer.isServer and humanoid.hasNeck -- it may only be streamed out
	end
	Mechanism.eachConnector(head, function(connector)
		local part0, part1 = Mechanism.ends(connector)
		if connector.class.hooks.role ~= "mover" and (part0 == torso or part1 == torso) then
			isLinked = isLinked or Mechanism.isActive(connector)
		end
	end)
	return isLinked
end

local function recordNeck(humanoid)
	humanoid.hasNeck = humanoid.inWorkspace and hasNeck(humanoid)
end

-- RequiresNeck kills for a neck that is lost while it is on, and is still missing at this call.
function Humanoids.killIfNeckLost(humanoid)
	local hadNeck = humanoid.hasNeck
	recordNeck(humanoid)
	local canKill = humanoid.props.RequiresNeck and not humanoid.disabled.Dead
	if hadNeck and not humanoid.hasNeck and canKill and humanoid.inWorkspace then
		if humanoid.peer.isServer or Humanoids.isMine(humanoid) then
			Humanoids.enter(humanoid, "Dead")
		end
	end
end

-- Whether a ForceField is a child of the root part, or of one of its ancestors below Workspace.
local function hasForceField(humanoid)
	local node = rootOf(humanoid)
	while node and node ~= humanoid.peer.space do
		if Node.childOfClass(node, "ForceField") then
			return true
		end
		node = node.parent
	end
	return false
end

local function stateName(state)
	return Classes.coerce("state", "Enum.HumanoidStateType", state).Name
end

local function stand(humanoid)
	local seat = humanoid.props.SeatPart
	if seat and not humanoid.props.Sit then
		Node.set(humanoid, "SeatPart", nil)
		Node.set(seat, "Occupant", nil)
		local weld = Node.child(seat, "SeatWeld")
		if weld then
			Node.destroy(weld)
		end
		Node.mark(humanoid, "unseat")
	end
end

local function stored(key)
	return function(node)
		return node.props[key]
	end
end

Classes.define("Humanoid", {
	defaults = {
		FloorMaterial = Enum.Material.Air,
		Health = 100,
		Jump = false,
		PlatformStand = false,
		Sit = false,
	},
	get = {
		RootPart = rootOf,
		SeatPart = stored("SeatPart"),
		MoveDirection = function(humanoid)
			local walk = if Humanoids.isMine(humanoid) then humanoid.props.walk else Vector3.zero
			return if walk == Vector3.zero then walk else walk.Unit
		end,
	},
	set = { Health = setHealth },
	methods = {
		GetState = function(humanoid)
			return States[if humanoid.inWorkspace then humanoid.state else "None"]
		end,
		ChangeState = function(humanoid, state)
			local name = stateName(state)
			if not Humanoids.canChangeState(humanoid, name) then
				return
			elseif humanoid.peer.world.options.instantStates then
				Humanoids.enter(humanoid, name, true)
			else
				humanoid.requestedState = name
			end
		end,
		SetStateEnabled = function(humanoid, state, enabled)
			humanoid.disabled = humanoid.disabled or {}
			humanoid.disabled[stateName(state)] = not enabled or nil
		end,
		GetStateEnabled = function(humanoid, state)
			return not (humanoid.disabled and humanoid.disabled[stateName(state)])
		end,
		GetMoveVelocity = function(humanoid)
			local root = rootOf(humanoid)
			local direction = if root
				then Navigation.getWalkDirection(humanoid, root)
				else vector.zero
			return Datatypes.toVector3(direction * FLAT * humanoid.props.WalkSpeed)
		end,
		TakeDamage = function(humanoid, amount)
			Classes.checkFinite("TakeDamage", amount)
			if not hasForceField(humanoid) then
				Node.set(humanoid, "Health", humanoid.props.Health - amount) -- it is not clamped
			end
		end,
	},
	events = { "Died", "HealthChanged", "Running", "StateChanged" },
	changed = {
		Sit = stand,
		RequiresNeck = recordNeck,
		Health = function(humanoid)
			humanoid.wasAlive = humanoid.wasAlive or humanoid.props.Health > 0
			Node.fire(humanoid, "HealthChanged", humanoid.props.Health)
		end,
	},
	hooks = {
		moved = function(humanoid)
			humanoid.state, humanoid.disabled = humanoid.state or "Running", humanoid.disabled or {}
			local list, root = humanoid.peer.humanoids, rootOf(humanoid)
			local position = table.find(list, humanoid)
			if humanoid.inWorkspace and not position then
				table.insert(list, humanoid)
				if not humanoid.origin and humanoid.state ~= "Running" then -- it restarts, with no event
					humanoid.state, humanoid.forced, humanoid.isSimulated = "Running", nil, false
					Node.mark(humanoid, "state")
				end
				humanoid.hasBeenUnanchored = false
				Collisions.applyToBody(humanoid)
			elseif position and not humanoid.inWorkspace then
				table.remove(list, position)
			end
			if root then
				Mechanism.partChanged(root)
			end
			recordNeck(humanoid)
		end,
	},
})

Classes.define("Seat", { get = { Occupant = stored("Occupant") } })
Classes.define("VehicleSeat", { get = { Occupant = stored("Occupant") } })

return Humanoids

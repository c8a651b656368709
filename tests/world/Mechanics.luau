-- Builds and measures the small mechanisms with which scenarios test the mock engine's physics.

local World = require("./engine/World")

local CFrame, Enum, Vector3 = World.CFrame, World.Enum, World.Vector3

local Mechanics = {}

function Mechanics.createInstance(peer, className, parent, properties)
	local instance = peer.Instance.new(className)
	for key, value in properties or {} do
		instance[key] = value
	end
	instance.Parent = parent
	return instance
end

-- An unanchored part, by default a cube of side 1.
function Mechanics.createBox(world, position, size)
	return world:block(CFrame.new(position), size or Vector3.one, { Anchored = false })
end

-- A world with `physics` and no floor, with one physics step in each frame.
function Mechanics.newEmptyWorld(gravity)
	local world = World.new({ physics = true, floor = false, fps = 240 })
	world.server.workspace.Gravity = gravity
	return world
end

-- Returns a cube of side 1, `length` studs under an anchored pivot at the origin and rotated about
-- it by `rotation`, and a function that adds a constraint between the two.
function Mechanics.createPendulum(world, length, rotation)
	local server = world.server
	local base = world:block(CFrame.identity, Vector3.one, { CanCollide = false })
	local bob = world:block(rotation * CFrame.new(0, -length, 0), Vector3.one, { Anchored = false })
	local attachment0 = Mechanics.createInstance(server, "Attachment", base)
	local attachment1 =
		Mechanics.createInstance(server, "Attachment", bob, { Position = Vector3.yAxis * length })
	local function addConstraint(className, properties)
		properties.Attachment0, properties.Attachment1 = attachment0, attachment1
		return Mechanics.createInstance(server, className, bob, properties)
	end
	return bob, addConstraint
end

function Mechanics.getPitch(part)
	return (part.CFrame:ToEulerAnglesXYZ())
end

-- The period, in seconds, of the oscillation of `part` about X.
function Mechanics.measurePeriod(world, part)
	local function waitForZeroCrossing()
		local sign = math.sign(Mechanics.getPitch(part))
		return world:stepUntil(function()
			return math.sign(Mechanics.getPitch(part)) ~= sign
		end, 5)
	end
	waitForZeroCrossing()
	local duration = 0
	for _ = 1, 4 do
		duration += waitForZeroCrossing()
	end
	return duration / 2
end

-- Disables every AnimationConstraint but Root in one peer's copy of a character.
function Mechanics.disableJoints(character)
	for _, joint in character:GetDescendants() do
		if joint:IsA("AnimationConstraint") and joint.Name ~= "Root" then
			joint.Enabled = false
		end
	end
end

-- Makes the copy of `character` on `peer` a ragdoll, pushes it, and returns that copy.
function Mechanics.startRagdoll(peer, character)
	local copy = peer:find(character)
	Mechanics.disableJoints(copy)
	copy.Humanoid:ChangeState(Enum.HumanoidStateType.Physics)
	copy.UpperTorso.AssemblyLinearVelocity = Vector3.new(5, 0, -20)
	return copy
end

return Mechanics

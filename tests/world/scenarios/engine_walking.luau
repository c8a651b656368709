-- The forces of a Humanoid in the mock engine, against Studio recordings.

local Mechanics = require("../Mechanics")
local World = require("../engine/World")
local expect = require("../expect")

local CFrame, Vector3 = World.CFrame, World.Vector3

local GRAVITY = 196.2

local cases = {}

cases["a Humanoid hovers, walks, and brakes as hard as the world says"] = function()
	for _, braking in { 100, 2000 } do
		local world = World.new({ physics = true, braking = braking })
		local client = world:join({ position = Vector3.yAxis * 4 })
		world:settle()
		local root = client:find(client.character).PrimaryPart
		client:walk(Vector3.xAxis)
		world:step(1.5)
		expect.near(root.Position.Y, 3, 0.02)
		expect.near(root.AssemblyLinearVelocity, Vector3.xAxis * 16, 0.1)
		expect.near(root.CFrame.LookVector, Vector3.xAxis, 0.02)
		local from = root.Position.X
		client:walk(nil)
		world:step(0.5)
		expect.near(root.Position.X - from, 16 ^ 2 / (2 * braking), 0.05)
	end
end

cases["a Humanoid climbs a slope, jumps, and is stopped by a wall"] = function()
	local world = World.new({ physics = true })
	world:block(
		CFrame.new(0, 0, -5) * CFrame.Angles(0.4, 0, 0) * CFrame.new(0, -1, 0),
		Vector3.new(20, 2, 60)
	)
	world:block(CFrame.new(0, 10, -21), Vector3.new(20, 40, 1))
	local npc = world:spawn()
	npc.Humanoid:Move(-Vector3.zAxis)
	world:step(2)
	expect.near(npc.PrimaryPart.Position, Vector3.new(0, 3 + 15 * math.tan(0.4), -20), 0.2)
	npc.Humanoid:Move(Vector3.zAxis)
	world:step(0.2)
	npc.Humanoid:Move(Vector3.zero)
	world:step(0.2)
	local from = npc.PrimaryPart.Position.Y
	npc.Humanoid.Jump = true
	world:step(50 / GRAVITY + 1 / 60)
	expect.near(npc.PrimaryPart.Position.Y - from, 50 ^ 2 / (2 * GRAVITY), 0.3)
end

cases["characters do not walk through each other, whoever owns them"] = function()
	local world = World.new({ physics = true })
	local npc, client = world:spawn(), world:join({ position = Vector3.zAxis * 6 })
	local other = world:spawn({ position = -Vector3.zAxis * 6, heading = math.pi })
	client:walk(-Vector3.zAxis)
	other.Humanoid:Move(Vector3.zAxis)
	world:step(1)
	assert(client.character.PrimaryPart.Position.Z > 0.5, "the player passed through")
	assert(
		other.PrimaryPart.Position.Z < npc.PrimaryPart.Position.Z - 0.8,
		"the NPC passed through"
	)
end

cases["a Humanoid accelerates at friction * mass * 196.2 on a floor, and at 143 in the air"] = function()
	for _, physics in { false, true } do
		for _, height in { 0, 900 } do
			local world = World.new({ physics = physics, fps = 240 })
			world.server.workspace.Gravity = 35
			local npc = world:spawn({ position = Vector3.yAxis * height })
			local root = npc.PrimaryPart
			world:step(0.1)
			npc.Humanoid.WalkSpeed = 100
			npc.Humanoid:Move(-Vector3.zAxis)
			world:step(0.1)
			local expected = if height == 0 then 0.3 * root.AssemblyMass * GRAVITY else 143
			expect.near(-root.AssemblyLinearVelocity.Z / 0.1, expected, 0.02 * expected)
		end
	end
end

-- A standing NPC's root part, and a mover in it that is at its cap.
local function spawnWithMover(className, getProperties)
	local world = World.new({ physics = true, stockAnimate = false })
	local root = world:spawn().PrimaryPart
	local properties = getProperties(root.AssemblyMass)
	local attachment = Mechanics.createInstance(world.server, "Attachment", root)
	attachment.Position = root.CFrame:PointToObjectSpace(root.AssemblyCenterOfMass)
	properties.Attachment0 = attachment
	Mechanics.createInstance(world.server, className, root, properties)
	world:step(0.5)
	return root
end

cases["a steady force moves a standing Humanoid at its acceleration / 150"] = function()
	local root = spawnWithMover("LinearVelocity", function(mass)
		return { VectorVelocity = Vector3.xAxis * 1000, MaxForce = 252 * mass }
	end)
	expect.near(root.AssemblyLinearVelocity.X, 1.7, 0.05) -- as recorded for 3,000 on a mass of 11.9
end

cases["a load of three times its weight lowers a Humanoid by that acceleration / 3000"] = function()
	local root = spawnWithMover("LinearVelocity", function(mass)
		return { VectorVelocity = -Vector3.yAxis * 1000, MaxForce = 3 * GRAVITY * mass }
	end)
	expect.near(3 - root.Position.Y, 3 * GRAVITY / 3000, 0.01)
end

cases["a Humanoid turns with a stiffness of 800, and corrects a tilt within 0.1 s"] = function()
	local world = World.new({ physics = true, stockAnimate = false, fps = 240 })
	local npc = world:spawn()
	local root = npc.PrimaryPart
	npc.Humanoid.WalkSpeed = 0
	npc.Humanoid:Move(Vector3.xAxis)
	world:step(0.25)
	local headingError = math.acos(root.CFrame.LookVector.X)
	local slowRate, fastRate = 50 - math.sqrt(50 ^ 2 - 800), 50 + math.sqrt(50 ^ 2 - 800)
	local amplitude = math.pi / 2 * fastRate / (fastRate - slowRate)
	expect.near(headingError, amplitude * math.exp(-slowRate * 0.25), 0.02)
	npc.Humanoid:Move(Vector3.zero)
	root.CFrame *= CFrame.Angles(math.rad(8), 0, 0)
	world:step(0.1)
	expect.near(root.CFrame.UpVector, Vector3.yAxis, 0.005)
end

return cases

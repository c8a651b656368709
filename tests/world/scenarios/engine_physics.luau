-- The solver under the mock engine, against mechanics and Roblox's docs.

local Mechanics = require("../Mechanics")
local World = require("../engine/World")
local expect = require("../expect")

local CFrame, Enum, Vector2, Vector3 = World.CFrame, World.Enum, World.Vector2, World.Vector3

local GRAVITY = 196.2

local cases = {}

cases["a pendulum has the period of its length"] = function()
	for _, length in { 2, 8 } do
		local world = Mechanics.newEmptyWorld(GRAVITY)
		local bob, join = Mechanics.createPendulum(world, length, CFrame.Angles(0.1, 0, 0))
		join("BallSocketConstraint", {})
		local expected = 2 * math.pi * math.sqrt((length ^ 2 + 1 / 6) / (GRAVITY * length))
		expect.near(Mechanics.measurePeriod(world, bob), expected, expected * 0.01)
	end
end

cases["a drive swings at 60 times its strength, in hertz"] = function()
	for _, strength in { 0.02, 0.05 } do
		local world = Mechanics.newEmptyWorld(0)
		local bob, join = Mechanics.createPendulum(world, 0, CFrame.Angles(0.3, 0, 0))
		join("AnimationConstraint", { AngularStrength = strength, AngularDamping = 0 })
		expect.near(1 / Mechanics.measurePeriod(world, bob), 60 * strength, 60 * strength * 0.02)
	end
end

cases["a drive at its cap holds only the weight that the cap allows"] = function()
	local world = Mechanics.newEmptyWorld(GRAVITY)
	local bob, join = Mechanics.createPendulum(world, 1, CFrame.Angles(math.rad(30), 0, 0))
	local level = CFrame.Angles(math.pi / 2, 0, 0)
	local drive = join("AnimationConstraint", { Transform = level, AngularStrength = 0.5 })
	drive.MaxTorque = bob.Mass * GRAVITY / 2
	world:step(1)
	expect.near(math.deg(Mechanics.getPitch(bob)), 30, 0.5, "where the weight's torque is the cap")
	drive.MaxTorque = 1e4
	world:step(1)
	expect.near(bob.Position, Vector3.new(0, 0, -1), 0.05, "with torque to spare")
end

cases["a torsion spring has the period of its stiffness"] = function()
	local world = Mechanics.newEmptyWorld(0)
	local bob, join = Mechanics.createPendulum(world, 0, CFrame.Angles(0.3, 0, 0))
	join("BallSocketConstraint", {})
	join("TorsionSpringConstraint", { Stiffness = 10, Damping = 0, MaxTorque = 1000 })
	expect.near(
		Mechanics.measurePeriod(world, bob),
		2 * math.pi * math.sqrt(bob.Mass / 6 / 10),
		0.01
	)
end

cases["a socket stops at its cone and at each end of its twist"] = function()
	for _, row in
		{
			{ Vector3.zAxis, 20 },
			{ Vector3.yAxis, 20 },
			{ Vector3.xAxis, 70 },
			{ -Vector3.xAxis, 10 },
		}
	do
		local world = Mechanics.newEmptyWorld(0)
		local bob, join = Mechanics.createPendulum(world, 0, CFrame.identity)
		join("BallSocketConstraint", {
			LimitsEnabled = true,
			TwistLimitsEnabled = true,
			UpperAngle = 20,
			TwistLowerAngle = -10,
			TwistUpperAngle = 70,
		})
		bob.AssemblyAngularVelocity = row[1] * 3
		local furthest = 0
		for _ = 1, 120 do
			world:step()
			furthest = math.max(furthest, math.deg(select(2, bob.CFrame:ToAxisAngle())))
		end
		expect.near(furthest, row[2], 1.5, `about {row[1]}`)
	end
end

cases["a socket's friction slows a spin by its torque"] = function()
	local world = Mechanics.newEmptyWorld(0)
	local bob, join = Mechanics.createPendulum(world, 0, CFrame.identity)
	join("BallSocketConstraint", { MaxFrictionTorque = 1 })
	bob.AssemblyAngularVelocity = Vector3.xAxis * 10
	world:step(0.5)
	expect.near(bob.AssemblyAngularVelocity.X, 10 - 0.5 / (bob.Mass / 6), 0.05)
end

cases["a mover accelerates at its limit, in any direction, up to its goal"] = function()
	for _, direction in { Vector3.xAxis, Vector3.new(1, 2, -2) / 3 } do
		local world = Mechanics.newEmptyWorld(0)
		local part = Mechanics.createBox(world, Vector3.zero, Vector3.one * 2)
		Mechanics.createInstance(world.server, "LinearVelocity", part, {
			Attachment0 = Mechanics.createInstance(world.server, "Attachment", part),
			VectorVelocity = direction * 30,
			MaxForce = part.Mass * 40,
		})
		world:step(0.5)
		expect.near(part.AssemblyLinearVelocity, direction * 20, 0.1)
		world:step(0.5)
		expect.near(part.AssemblyLinearVelocity, direction * 30, 0.01)
	end
end

cases["a mover in Plane mode leaves the fall to gravity"] = function()
	local world = Mechanics.newEmptyWorld(GRAVITY)
	local part = Mechanics.createBox(world, Vector3.zero)
	Mechanics.createInstance(world.server, "LinearVelocity", part, {
		Attachment0 = Mechanics.createInstance(world.server, "Attachment", part),
		VelocityConstraintMode = Enum.VelocityConstraintMode.Plane,
		SecondaryTangentAxis = Vector3.zAxis,
		PlaneVelocity = Vector2.new(3, 4),
	})
	world:step(0.5)
	expect.near(part.AssemblyLinearVelocity, Vector3.new(3, -GRAVITY / 2, 4), 0.05)
end

cases["alignments reach their goals only if they can lift the weight"] = function()
	for _, strength in { 0.9, 3 } do
		local world = World.new({ physics = true })
		local part = Mechanics.createBox(world, Vector3.yAxis / 2)
		local attachment = Mechanics.createInstance(world.server, "Attachment", part)
		local goal = CFrame.new(0, 5, 0) * CFrame.Angles(0, 1, 0)
		Mechanics.createInstance(world.server, "AlignPosition", part, {
			Attachment0 = attachment,
			Mode = Enum.PositionAlignmentMode.OneAttachment,
			Position = goal.Position,
			MaxForce = part.Mass * GRAVITY * strength,
		})
		Mechanics.createInstance(world.server, "AlignOrientation", part, {
			Attachment0 = attachment,
			Mode = Enum.OrientationAlignmentMode.OneAttachment,
			CFrame = goal,
		})
		world:step(2)
		expect.near(part.CFrame, if strength > 1 then goal else goal - Vector3.yAxis * 4.5, 0.02)
	end
end

cases["a collision keeps momentum and makes no energy"] = function()
	local world = Mechanics.newEmptyWorld(0)
	local light = Mechanics.createBox(world, Vector3.new(-4, 0.3, 0))
	local heavy = Mechanics.createBox(world, Vector3.zero, Vector3.one * 2)
	light.AssemblyLinearVelocity = Vector3.xAxis * 30
	world:step(0.5)
	local a, b = light.AssemblyLinearVelocity, heavy.AssemblyLinearVelocity
	expect.near(a * light.Mass + b * heavy.Mass, Vector3.xAxis * 30 * light.Mass, 0.01)
	assert(b.X > 2, "the heavy one was not struck")
	assert(a:Dot(a) * light.Mass + b:Dot(b) * heavy.Mass < 900 * light.Mass, "energy was made")
end

cases["a block holds on a gentle slope, and slides down a steep one as friction says"] = function()
	for _, degrees in { 10, 35 } do
		local world, angle = Mechanics.newEmptyWorld(GRAVITY), math.rad(degrees)
		local slope = CFrame.Angles(angle, 0, 0)
		world:block(slope * CFrame.new(0, -1, 0), Vector3.new(200, 2, 200))
		local part = world:block(slope * CFrame.new(0, 0.25, 0), Vector3.new(2, 0.5, 2))
		part.Anchored = false
		world:step(1)
		local pull = math.max(math.sin(angle) - 0.3 * math.cos(angle), 0) * GRAVITY
		expect.near(part.AssemblyLinearVelocity.Magnitude, pull, 0.1 + pull * 0.03)
	end
end

cases["a platform carries a loose part and a character"] = function()
	local world, velocity = World.new({ physics = true, floor = false }), Vector3.new(6, 0, -3)
	world:block(
		CFrame.new(0, -1, 0),
		Vector3.new(200, 2, 200),
		{ AssemblyLinearVelocity = velocity }
	)
	local part, npc = Mechanics.createBox(world, Vector3.new(0, 0.5, 8)), world:spawn()
	world:step(1)
	expect.near(part.AssemblyLinearVelocity, velocity, 0.05)
	expect.near(npc.PrimaryPart.AssemblyLinearVelocity, velocity, 0.05)
end

cases["groups, no-collision pairs and CanCollide each let a part through"] = function()
	local ways = {
		function(world, part)
			local service = world.server.game:GetService("PhysicsService")
			service:RegisterCollisionGroup("Ghosts")
			service:CollisionGroupSetCollidable("Ghosts", "Default", false)
			part.CollisionGroup = "Ghosts"
		end,
		function(world, part)
			Mechanics.createInstance(
				world.server,
				"NoCollisionConstraint",
				part,
				{ Part0 = part, Part1 = world.floor }
			)
		end,
		function(_, part)
			part.CanCollide = false
		end,
	}
	for _, letThrough in ways do
		local world = World.new({ physics = true })
		local part = Mechanics.createBox(world, Vector3.yAxis)
		world:step(1)
		expect.near(part.Position.Y, 0.5, 0.01)
		letThrough(world, part)
		world:step(0.5)
		expect.near(part.Position.Y, 0.5 - GRAVITY / 8, 0.5)
	end
end

cases["a limp body comes to rest on the floor, the same way each time"] = function()
	local ends = {}
	for run = 1, 2 do
		local world = World.new({ physics = true })
		local npc = Mechanics.startRagdoll(world.server, world:spawn())
		world:step(3)
		for _, part in npc:GetChildren() do
			if part:IsA("MeshPart") then
				expect.near(part.Position.Y, 1, 0.9, part.Name)
				expect.near(part.AssemblyLinearVelocity, Vector3.zero, 0.5, part.Name)
			end
		end
		ends[run] = { npc.LeftHand.CFrame:GetComponents() }
	end
	expect.equal(ends[1], ends[2])
end

cases["a push on one limb gives the whole body that momentum"] = function()
	local world = Mechanics.newEmptyWorld(0)
	local npc = world:spawn()
	npc.Humanoid.EvaluateStateMachine = false
	Mechanics.disableJoints(npc)
	npc.RightUpperArm:ApplyImpulse(Vector3.new(10, 0, 20))
	world:step(0.2)
	local momentum = Vector3.zero
	for _, part in npc:GetChildren() do
		if part:IsA("BasePart") and part.AssemblyRootPart == part then
			momentum += part.AssemblyLinearVelocity * part.AssemblyMass
		end
	end
	expect.near(momentum, Vector3.new(10, 0, 20), 1) -- steps of 1/240 s cost a few percent
end

cases["Motor6D and R6 rigs stand at any size, and swing from a socket"] = function()
	for _, rig in { "Motor6D", "R6" } do
		local world = World.new({ physics = true, stockAnimate = false })
		local npc = world:spawn({ rig = rig, scale = 3 })
		local motor =
			npc:FindFirstChild(if rig == "R6" then "Left Shoulder" else "LeftShoulder", true)
		motor.Transform = CFrame.Angles(1, 0, 0)
		world:step()
		Mechanics.createInstance(world.server, "BallSocketConstraint", npc, {
			Attachment0 = Mechanics.createInstance(
				world.server,
				"Attachment",
				motor.Part0,
				{ CFrame = motor.C0 }
			),
			Attachment1 = Mechanics.createInstance(
				world.server,
				"Attachment",
				motor.Part1,
				{ CFrame = motor.C1 }
			),
		})
		motor.Enabled = false
		world:stepUntil(function()
			return motor.Part1.CFrame.UpVector.Z < 0.3
		end, 1)
		expect.near(
			motor.Part1.CFrame * motor.C1.Position,
			motor.Part0.CFrame * motor.C0.Position,
			1e-3
		)
		expect.near(npc:GetPivot().Y, 9, 0.05)
	end
end

cases["a Single Collider avatar falls as its box"] = function()
	local world = World.new({ physics = true })
	local npc, touched = world:spawn({ singleCollider = true }), {}
	expect.near(npc.PrimaryPart.AssemblyMass, 0.7 * (6 + 4), 1e-3)
	world.floor.Touched:Connect(function(part)
		touched[part.Name] = true
	end)
	npc.UpperTorso.CanCollide = true
	npc.Humanoid:ChangeState(Enum.HumanoidStateType.Physics)
	world:step(1)
	expect.equal(touched, { Box = true })
	expect.equal(npc.UpperTorso.CanCollide, false)
end

return cases

-- The world's rigs, motion and rays, against geometry and closed-form answers.

local World = require("../engine/World")
local expect = require("../expect")

local CFrame, Enum, Vector3 = World.CFrame, World.Enum, World.Vector3
local States = Enum.HumanoidStateType

local cases = {}

local function standing(options)
	local world = World.new()
	local npc = world:spawn(options)
	world:step(0.1)
	return world, npc, npc.HumanoidRootPart, npc.Humanoid
end

local function mover(world, root, className, props)
	local instance = world.server.Instance.new(className, root)
	instance.Attachment0 = world.server.Instance.new("Attachment", root)
	for key, value in props do
		instance[key] = value
	end
	return instance
end

local function loosen(npc)
	for _, joint in npc:GetDescendants() do
		if joint:IsA("AnimationConstraint") and joint.Name ~= "Root" then
			joint.IsKinematic = false
		end
	end
end

cases["the block rig has its parts, and its soles on the floor at any scale"] = function()
	for _, scale in { 0.5, 1, 3 } do
		local _, npc, root = standing({ scale = scale, heading = math.pi / 2 })
		local counts = {}
		for _, instance in npc:GetDescendants() do
			counts[instance.ClassName] = (counts[instance.ClassName] or 0) + 1
		end
		expect.equal({ counts.MeshPart, counts.AnimationConstraint }, { 15, 15 })
		expect.equal({ counts.BallSocketConstraint, counts.NoCollisionConstraint }, { 14, 19 })
		expect.near(root.Position.Y, 3 * scale, 1e-4)
		expect.near(npc.LeftFoot.Position, Vector3.new(0, 0.15, 0.5) * scale, 1e-3 * scale)
		expect.near(root:GetMass(), 4 * 0.7 * scale ^ 3, 1e-4)
		expect.equal(npc:GetScale(), scale)
		local socket = npc.LeftUpperArm.LeftShoulderBallSocket
		expect.near(socket.Attachment0.WorldAxis, -root.CFrame.RightVector, 1e-5)
		expect.near(socket.Attachment1.WorldAxis, -Vector3.yAxis, 1e-5)
	end
end

cases["other rigs stand too"] = function()
	for _, options in { { rig = "R6" }, { rig = "Motor6D" }, { without = "LeftUpperArm" } } do
		local world, npc, root, humanoid = standing(options)
		world:step(1)
		expect.near(root.Position.Y, 3, 1e-4)
		expect.equal(humanoid:GetState(), States.Running)
		expect.equal(npc:FindFirstChild("LeftHand") ~= nil, options.rig == "Motor6D")
	end
end

cases["a Transform applies after PreSimulation, and what is worn follows"] = function()
	local world, npc = standing()
	local boot = world:attach(npc.LeftFoot, "Accessory")
	local knee = npc.LeftLowerLeg.LeftKnee
	local rest, hinge = npc.LeftFoot.Position, knee.Attachment0.WorldPosition
	knee.Transform = CFrame.Angles(-math.pi / 2, 0, 0)
	expect.near(npc.LeftFoot.Position, rest, 1e-6)
	world:step()
	local behind = hinge + Vector3.zAxis * (hinge - rest).Magnitude
	expect.near(npc.LeftFoot.Position, behind, 1e-4)
	expect.near(boot.Handle.Position, behind, 1e-4)
	local shin = world:replaceLimb(npc.LeftLowerLeg)
	expect.equal(shin.LeftKnee.Transform, CFrame.identity)
	shin.LeftKnee.Transform = CFrame.Angles(-math.pi / 2, 0, 0)
	world:step()
	expect.equal({ knee.Parent, npc.LeftFoot.LeftAnkle.Attachment0.Parent }, { nil, shin })
	expect.near(npc.LeftFoot.Position, behind, 1e-4)
end

cases["offsets pile up unless the Animator writes"] = function()
	local world, npc = standing()
	local neck = npc.Head.Neck
	world.server.game:GetService("RunService").PreSimulation:Connect(function()
		neck.Transform = CFrame.Angles(0.1, 0, 0) * neck.Transform
	end)
	world:step(3 / 60)
	expect.near(neck.Transform, CFrame.Angles(0.3, 0, 0), 1e-5)
	world:animate(npc, { Neck = CFrame.Angles(0.5, 0, 0) })
	world:step(3 / 60)
	expect.near(neck.Transform, CFrame.Angles(0.6, 0, 0), 1e-5)
	world.server:throttle(npc, true)
	world:step(3 / 60)
	expect.near(neck.Transform, CFrame.Angles(0.9, 0, 0), 1e-5)
	expect.equal(npc.Humanoid.Animator.EvaluationThrottled, true)
end

cases["assemblies split at loose joints, and share momentum"] = function()
	local world, npc, root, humanoid = standing({ position = Vector3.new(0, 500, 0) })
	local whole = root.AssemblyMass
	expect.equal(npc.Head.AssemblyRootPart, root)
	humanoid:ChangeState(States.Physics)
	world:step()
	loosen(npc)
	expect.equal(npc.Head.AssemblyRootPart, npc.Head)
	expect.near(root.AssemblyMass, root.Mass + npc.LowerTorso.Mass, 1e-6)
	npc.Head:ApplyImpulse(Vector3.xAxis * 100)
	expect.near(npc.Head.AssemblyLinearVelocity.X, 100 / npc.Head.Mass, 1e-3)
	world:step()
	expect.near(root.AssemblyLinearVelocity.X, 100 / whole, 1e-3)
	world:scriptVelocity(npc.Head, Vector3.one)
	expect.equal(npc.Head.AssemblyLinearVelocity, Vector3.one)
end

cases["a welded weight moves the centre of mass"] = function()
	local world, npc = standing()
	loosen(npc)
	local weight = world.server:run(
		[[
		local limb = ...
		local weight, weld = Instance.new("Part"), Instance.new("WeldConstraint")
		weight.Size, weight.CFrame = limb.Size, limb.CFrame + Vector3.new(0, 4, 0)
		weight.CustomPhysicalProperties = PhysicalProperties.new(2.1, 0.3, 0.5)
		weld.Part0, weld.Part1, weld.Parent, weight.Parent = limb, weight, weight, limb
		return weight
	]],
		npc.Head
	)
	npc:PivotTo(CFrame.new(10, 3, 0))
	expect.near(npc.Head.AssemblyCenterOfMass, npc.Head.Position + Vector3.yAxis * 3, 1e-4)
	weight.Massless = true
	expect.near(npc.Head.AssemblyMass, npc.Head.Mass, 1e-6)
end

cases["a Massless part's Mass is 0, unless it is its assembly's root"] = function()
	local _, npc = standing()
	local head, expectedMass = npc.Head, npc.Head.Mass
	head.Massless = true
	expect.equal({ head.Mass, head:GetMass() }, { 0, 0 })
	loosen(npc)
	expect.equal(head.Mass, expectedMass)
end

cases["a limb's AssemblyRootPart is where its constraint arrives, whatever the RootPriority"] = function()
	local world, npc = standing()
	local handle = world:attach(npc.Head, "Accessory").Handle
	handle.Massless, handle.RootPriority, npc.Head.Massless = false, 100, true
	loosen(npc)
	expect.equal(handle.AssemblyRootPart, npc.Head)
end

cases["a change of density far from the origin does not change a spinning body's velocity"] = function()
	local world = World.new({ physics = true })
	world.server.workspace.Gravity = 0
	local part = world:block(CFrame.new(0, 2000, 0), Vector3.one, { Anchored = false })
	part.AssemblyAngularVelocity = Vector3.xAxis * 5
	part.Material = Enum.Material.Metal
	expect.near(part.AssemblyLinearVelocity, Vector3.zero, 1e-3)
end

cases["a fall takes the time that gravity gives"] = function()
	for _, gravity in { 196.2, 35 } do
		local world = World.new({ fps = 240 })
		world.server.workspace.Gravity = gravity
		local npc = world:spawn({ position = Vector3.new(0, 20, 0) })
		local seconds = world:stepUntil(function()
			return npc.Humanoid:GetState() == States.Landed
		end)
		expect.near(seconds, math.sqrt(2 * 20 / gravity), 0.01)
		expect.near(npc:GetPivot().Y, 3, 1e-3)
	end
end

cases["a held key walks, turns, climbs a slope and stops at a wall"] = function()
	local world = World.new()
	world:block(CFrame.Angles(0, 0, 0.2) * CFrame.new(0, -1, 0), Vector3.new(200, 2, 20))
	world:block(CFrame.new(31, 0, 0), Vector3.new(2, 100, 20))
	local client = world:join()
	world:settle()
	local character, speed = client:find(client.character), nil
	character.Humanoid.Running:Connect(function(now)
		speed = now
	end)
	client:walk(Vector3.xAxis)
	world:step(1)
	local pivot = character:GetPivot()
	expect.near(Vector3.new(pivot.X, speed, 0), Vector3.new(16, 16, 0), 0.2)
	expect.near(pivot.Y, 3 + pivot.X * math.tan(0.2), 0.1)
	expect.near(pivot.LookVector, Vector3.xAxis, 0.01)
	world:step(2)
	expect.near(character:GetPivot().X, 29.4, 0.2)
end

cases["a jump, HipHeight and forced states"] = function()
	local world, npc, root, humanoid = standing()
	world:force(npc, "Jumping")
	world:step(50 / 196.2)
	expect.near(root.Position.Y, 3 + 50 ^ 2 / (2 * 196.2), 0.5)
	expect.equal(
		{ humanoid:GetState(), humanoid.FloorMaterial },
		{ States.Freefall, Enum.Material.Air }
	)
	humanoid.HipHeight = 1.5
	world:step(1)
	expect.near(root.Position.Y, 2.5, 1e-3)
	world:force(npc, "Climbing")
	world:step(1)
	expect.equal(humanoid:GetState(), States.Climbing)
end

cases["velocity movers need their caps raised"] = function()
	local world, _, root = standing()
	local push = mover(world, root, "LinearVelocity", {
		VelocityConstraintMode = Enum.VelocityConstraintMode.Plane,
		SecondaryTangentAxis = Vector3.zAxis,
		PlaneVelocity = World.Vector2.new(6, 8),
	})
	local turn = mover(world, root, "AngularVelocity", { AngularVelocity = Vector3.yAxis })
	world:step(1)
	assert(root.AssemblyLinearVelocity.Magnitude < 2, "the Humanoid brakes harder than 1000")
	expect.near(root.CFrame.LookVector, -Vector3.zAxis, 1e-6)
	push.MaxForce, turn.MaxTorque = math.huge, math.huge
	local start = root.Position
	world:step(1)
	expect.near(root.CFrame, CFrame.Angles(0, 1, 0) + start + Vector3.new(6, 0, 8), 1e-3)
end

cases["a limp body falls the way it is going, rests, and can be pulled up"] = function()
	for _, way in { 1, -1 } do
		local world, _, root, humanoid = standing({ heading = 1 })
		local upright = root.CFrame
		humanoid:ChangeState(States.Physics)
		root.AssemblyLinearVelocity = upright.LookVector * way * 20
		world:step(1.5)
		expect.near(root.CFrame.LookVector, Vector3.yAxis * -way, 0.02)
		expect.near(root.Position.Y, 0.5, 0.05)
		expect.equal(root.AssemblyLinearVelocity, Vector3.zero)
		expect.equal(root.AssemblyAngularVelocity, Vector3.zero)

		local pull = mover(world, root, "AlignPosition", { Position = upright.Position })
		local turn = mover(world, root, "AlignOrientation", { CFrame = upright.Rotation })
		world:step(1)
		expect.near(root.Position.Y, 0.5, 0.05, "TwoAttachment is the default")
		pull.Mode = Enum.PositionAlignmentMode.OneAttachment
		turn.Mode = Enum.OrientationAlignmentMode.OneAttachment
		world:step(2)
		expect.near(root.CFrame, upright, 0.01)
	end
end

cases["a limp body comes to rest at any frame rate and scale"] = function()
	for _, fps in { 15, 60, 144, 240 } do
		for _, scale in { 0.5, 1, 3 } do
			local world = World.new({ fps = fps })
			local npc = world:spawn({ scale = scale, position = Vector3.new(0, 5, 0) })
			local root = npc.HumanoidRootPart
			npc.Humanoid:ChangeState(States.Physics)
			root.AssemblyLinearVelocity = Vector3.new(20, 10, 5)
			world:step(2)
			expect.equal(root.AssemblyLinearVelocity + root.AssemblyAngularVelocity, Vector3.zero)
			expect.near(root.Position.Y, scale / 2, 0.02 * scale)
		end
	end
end

cases["a loose part falls, and a contact can be scripted"] = function()
	local world, npc = standing()
	local crate = world:block(CFrame.new(9, 10, 0), Vector3.one * 2, { Anchored = false })
	local touched
	crate.Touched:Connect(function(part)
		touched = part
	end)
	world:touch(npc.Head, crate)
	world:step(1)
	expect.equal(touched, npc.Head)
	expect.near(crate.Position, Vector3.new(9, 1, 0), 1e-3)
end

cases["standing or limp, a body rides a platform"] = function()
	for _, state in { States.Running, States.Physics } do
		local world, _, root, humanoid = standing()
		world.floor.AssemblyLinearVelocity = Vector3.new(5, 0, 0)
		humanoid:ChangeState(state)
		world:step(2)
		expect.near(root.AssemblyLinearVelocity, Vector3.new(5, 0, 0), 1e-4)
		expect.near(root.Position.X, 10, 0.3)
	end
end

cases["seats and water set the state"] = function()
	local world = World.new()
	local client = world:join({ latency = 0.05 })
	local seat = world:block(CFrame.new(9, 1, 0), Vector3.one, { ClassName = "Seat" })
	local humanoid = client.character.Humanoid
	world:seat(client.character, seat)
	world:step(0.5)
	expect.equal(
		{ humanoid:GetState(), client:find(humanoid).SeatPart },
		{ States.Seated, client:find(seat) }
	)
	client:find(humanoid).Sit = false
	world:step(1)
	expect.equal({ humanoid:GetState(), seat.Occupant }, { States.Running })
	world:water(CFrame.identity, Vector3.one * 100)
	world:step(0.5)
	expect.equal(humanoid:GetState(), States.Swimming)
end

cases["rays meet a tilted box where geometry says"] = function()
	local world, random = World.new({ floor = false }), World.random(3)
	local size = Vector3.new(2, 4, 6)
	local block = world:block(CFrame.identity, size)
	for _ = 1, 200 do
		local frame = CFrame.fromAxisAngle(random:NextUnitVector(), random:NextNumber(0, 6))
		block.CFrame = frame + random:NextUnitVector() * 20
		local spot = block.CFrame
			* Vector3.new(random:NextNumber(-1, 1), 2, random:NextNumber(-3, 3))
		local away = (frame.UpVector * 1.2 + random:NextUnitVector()).Unit
		local hit = world.server.workspace:Raycast(spot + away * 5, away * -6)
		expect.near(hit.Position, spot, 1e-3)
		expect.near(hit.Normal, frame.UpVector, 1e-5)
		expect.equal(world.server.workspace:Raycast(spot + away * 5, away * -4.9), nil)
		expect.equal(world.server.workspace:Raycast(block.Position, away * 9), nil)
	end
end

cases["rays and overlaps honour their parameters"] = function()
	local world, npc = standing()
	world:water(CFrame.new(0, 30, 0), Vector3.one * 2)
	world:block(CFrame.new(0, 25, 0), Vector3.one, { CanCollide = false, CanQuery = false })
	world:block(CFrame.new(0, 20, 0), Vector3.one, { Name = "Trigger", CanCollide = false })
	world:block(CFrame.new(0, 10, 0), Vector3.one, { Name = "Ghost", CollisionGroup = "Ghosts" })
	world.server:run(
		[[
		local npc, params = ..., RaycastParams.new()
		local function cast()
			local hit = workspace:Raycast(Vector3.new(0, 40, 0), Vector3.new(0, -50, 0), params)
			print(hit and hit.Instance)
		end
		cast()
		params.IgnoreWater = true cast()
		params.RespectCanCollide = true cast()
		local physics = game:GetService("PhysicsService")
		physics:RegisterCollisionGroup("Ghosts")
		physics:CollisionGroupSetCollidable("Ghosts", "Default", false) cast()
		params:AddToFilter(npc) cast()
		params.FilterType = Enum.RaycastFilterType.Include cast()
		print(unpack(workspace:GetPartBoundsInRadius(Vector3.new(0, 22, 0), 1.6)))
	]],
		npc
	)
	expect.equal(
		table.concat(world.server.output, " "),
		"Terrain Trigger Ghost Head Floor Head Trigger"
	)
end

return cases

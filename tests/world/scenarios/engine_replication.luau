-- What other peers receive of a simulated body in the mock engine, and when.

local Mechanics = require("../Mechanics")
local World = require("../engine/World")
local expect = require("../expect")

local CFrame, Enum, Vector3 = World.CFrame, World.Enum, World.Vector3

local cases = {}

cases["Touched fires once, and only where the part is simulated"] = function()
	local world = World.new({ physics = true })
	local owner = world:join({ character = false })
	local onlooker = world:join({ character = false })
	local part, touches = Mechanics.createBox(world, Vector3.yAxis * 10), {}
	part:SetNetworkOwner(owner.player)
	world:settle()
	for _, peer in { world.server, owner, onlooker } do
		peer:find(part).Touched:Connect(function(other)
			table.insert(touches, `{peer.name} {other.Name}`)
		end)
	end
	world:step(1)
	expect.equal(touches, { "Player1 Floor" })
end

cases["an onlooker sees a smooth walk, late by the delay and both latencies"] = function()
	for _, delay in { 0.1, 0.5 } do
		local world = World.new({ physics = true, physicsDelay = delay })
		local walker = world:join({ latency = 0.05 })
		local onlooker = world:join({ latency = 0.1, character = false })
		walker:walk(Vector3.xAxis)
		world:step(1.5)
		local real, seen = walker:find(walker.character), onlooker:find(walker.character)
		for _ = 1, 12 do
			world:step()
			expect.near(real:GetPivot().X - seen:GetPivot().X, 16 * (delay + 0.15), 0.02)
		end
	end
end

cases["limbs that the server loosens hang for an onlooker until their physics arrives"] = function()
	local world = World.new({ physics = true, physicsDelay = 0.3 })
	local walker = world:join({ latency = 0.1 })
	local onlooker = world:join({ character = false })
	walker:walk(Vector3.xAxis)
	world:step(1)
	Mechanics.disableJoints(walker.character)
	world:step(0.05)
	local seen = onlooker:find(walker.character)
	local head, root = seen.Head.Position, seen.PrimaryPart.Position
	world:step(0.4)
	expect.equal(seen.Head.Position, head)
	expect.near(seen.PrimaryPart.Position.X - root.X, 16 * 0.4, 0.1)
	world:step(0.2)
	expect.near(seen.Head.Position, seen.PrimaryPart.Position, 2.1)
end

cases["limbs that the owner loosens reach others only once the server's are loose"] = function()
	local world = World.new({ physics = true, physicsDelay = 0.1 })
	local owner, onlooker = world:join(), world:join({ character = false })
	local function bend(peer)
		local copy = peer:find(owner.character)
		return copy.PrimaryPart.CFrame:PointToObjectSpace(copy.LeftHand.Position)
	end
	world:step(0.5)
	local stiff = bend(onlooker)
	Mechanics.startRagdoll(owner, owner.character)
	world:step(3)
	assert((bend(owner) - stiff).Magnitude > 0.3, "the owner's arm did not swing")
	expect.near(bend(onlooker), stiff, 0.01)
	expect.near(bend(world.server), stiff, 0.01)
	Mechanics.disableJoints(owner.character)
	world:step(0.3)
	expect.near(bend(onlooker), bend(owner), 0.05)
	expect.near(bend(world.server), bend(owner), 0.05)
end

cases["an onlooker may hold loose joints rigid, and finds their physics on letting go"] = function()
	local world = World.new({ physics = true, physicsDelay = 0.1 })
	local onlooker, npc = world:join({ character = false }), world:spawn()
	Mechanics.startRagdoll(world.server, npc)
	world:settle()
	local seen = onlooker:find(npc)
	seen.LeftUpperArm.LeftShoulder.Enabled = true
	world:step(3)
	local rigid = seen.UpperTorso.CFrame * CFrame.new(-1.5, 0.1687, 0)
	expect.near(seen.LeftUpperArm.CFrame, rigid, 0.01)
	assert(not npc.LeftUpperArm.CFrame:FuzzyEq(rigid, 0.05), "the arm did not swing")
	seen.LeftUpperArm.LeftShoulder.Enabled = false
	world:step()
	expect.near(seen.LeftUpperArm.CFrame, npc.LeftUpperArm.CFrame, 0.02)
end

cases["what the server keeps in a Camera is simulated, and never sent"] = function()
	local world = Mechanics.newEmptyWorld(0)
	local server, client = world.server, world:join({ character = false })
	local bob, join = Mechanics.createPendulum(world, 0, CFrame.Angles(0.3, 0, 0))
	local socket = join("BallSocketConstraint", {})
	world:settle()
	local traffic, camera =
		client:traffic(), Mechanics.createInstance(server, "Camera", server.workspace)
	local function weight(part)
		local welded = Mechanics.createInstance(
			server,
			"Part",
			camera,
			{ Size = Vector3.one, RootPriority = -1 }
		)
		welded.CanCollide = false
		Mechanics.createInstance(server, "Weld", welded, { Part0 = part, Part1 = welded })
		return Mechanics.createInstance(server, "Attachment", welded)
	end
	Mechanics.createInstance(server, "TorsionSpringConstraint", camera, {
		Attachment0 = weight(socket.Attachment0.Parent),
		Attachment1 = weight(bob),
		Stiffness = 10,
		Damping = 0,
		MaxTorque = 1000,
	})
	expect.near(
		Mechanics.measurePeriod(world, bob),
		2 * math.pi * math.sqrt(2 * bob.Mass / 6 / 10),
		0.01
	)
	expect.equal(traffic, { added = 0, removed = 0, properties = 0, named = {} })
	expect.equal(client:find(camera), nil)
end

cases["what is under Terrain is in Workspace"] = function()
	local world = World.new({ physics = true })
	local server, client = world.server, world:join({ character = false })
	local part = Mechanics.createInstance(server, "Part", server.workspace.Terrain)
	part.Position = Vector3.new(0, 20, 0)
	world:step(2)
	expect.near(part.Position.Y, part.Size.Y / 2, 0.05)
	expect.equal(client:find(part).Parent, client.workspace.Terrain)
end

cases["a new CurrentCamera destroys the Cameras directly in Workspace"] = function()
	local server = World.new().server
	local bare = Mechanics.createInstance(server, "Camera", server.workspace)
	local kept = Mechanics.createInstance(
		server,
		"Camera",
		Mechanics.createInstance(server, "Folder", server.workspace)
	)
	server.workspace.CurrentCamera = Mechanics.createInstance(server, "Camera", server.workspace)
	expect.equal({ bare.Parent == nil, kept.Parent == nil }, { true, false })
end

cases["what a client makes is simulated by that client"] = function()
	for _, physics in { false, true } do
		local world = World.new({ physics = physics })
		local client = world:join({ character = false })
		local props = { Size = Vector3.one, CFrame = CFrame.new(0, 9, 0) }
		local part = Mechanics.createInstance(client, "Part", client.workspace, props)
		world:step(1)
		expect.near(part.Position.Y, 0.5, 0.02)
		expect.equal(world.server:find(part), nil)
	end
end

cases["traffic counts instances, and properties by name"] = function()
	local world = World.new()
	local client = world:join({ character = false })
	world:settle()
	local traffic = client:traffic()
	local folder = Mechanics.createInstance(world.server, "Folder", world.server.workspace)
	local value = Mechanics.createInstance(world.server, "IntValue", folder)
	world:step()
	expect.equal({ traffic.added, traffic.properties }, { 2, 0 })
	value.Value = 1
	value.Value = 2
	value:SetAttribute("Mood", "calm")
	world:step()
	folder:Destroy()
	world:step()
	local named = { Value = 1, ["@Mood"] = 1 }
	expect.equal(traffic, { added = 2, removed = 2, properties = 2, named = named })
end

cases["a walk and its footsteps go on in Physics, unless FallingDown came first"] = function()
	for _, trips in { false, true } do
		local world = World.new({ physics = true })
		local walker, onlooker = world:join(), world:join({ character = false })
		world:step(0.3)
		local humanoid = walker:find(walker.character).Humanoid
		expect.equal(onlooker:playing(walker.character), { track = "idle" })
		walker:walk(Vector3.xAxis)
		world:step(0.5)
		if trips then
			humanoid:ChangeState(Enum.HumanoidStateType.FallingDown)
			world:step()
		end
		humanoid:ChangeState(Enum.HumanoidStateType.Physics)
		world:step(0.18)
		expect.equal(humanoid:GetState(), Enum.HumanoidStateType.Physics)
		for _, peer in { walker, onlooker } do
			local expected = if trips then {} else { track = "walk", sound = "footsteps" }
			expect.equal(peer:playing(walker.character), expected, peer.name)
		end
	end
end

return cases

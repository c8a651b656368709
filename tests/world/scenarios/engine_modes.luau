-- The world's server authority and controller library, with no Teeter in them.

local World = require("../engine/World")
local expect = require("../expect")

local CFrame, Enum, Vector3 = World.CFrame, World.Enum, World.Vector3

local BENT = CFrame.Angles(0.5, 0, 0)

local cases = {}

local function eachStep(peer, work)
	peer.game:GetService("RunService").PreSimulation:Connect(work)
end

cases["under server authority the server walks a player, and refuses the rest"] = function()
	local world = World.new({ authority = "Server" })
	local client = world:join({ latency = 0.1 })
	local root = client.character.PrimaryPart
	world:settle()
	client:walk(Vector3.xAxis)
	world:step(1.1)
	expect.equal(world:owner(root) == world.server, true)
	expect.near(root.Position.X, 16, 0.8)
	expect.throws("server authority", root.GetNetworkOwner, root)
	expect.throws("server authority", root.SetAttribute, client:find(root), "Mood", 1)
end

cases["under server authority a Transform holds only with tracks stopped, and not on oneself"] = function()
	local world = World.new({ authority = "Server", stockAnimate = true, rig = "R15" })
	local client, onlooker = world:join(), world:join({ character = false })
	world:settle()
	local function bent()
		local seen = {}
		for place, peer in { world.server, client, onlooker } do
			seen[place] = peer:find(client.character).Head.Neck.Transform:FuzzyEq(BENT, 1e-4)
		end
		return seen
	end
	for _, peer in { world.server, client, onlooker } do
		eachStep(peer, function()
			peer:find(client.character).Head.Neck.Transform = BENT
		end)
	end
	local animator = client.character.Humanoid.Animator
	client:find(animator):GetPlayingAnimationTracks()[1]:Stop(0)
	world:step(0.5)
	expect.equal(bent(), { false, false, false })
	animator:GetPlayingAnimationTracks()[1]:Stop(1)
	world:step(0.5)
	expect.equal(bent(), { false, false, false }, "while it fades")
	world:step(1.5)
	expect.equal(bent(), { true, false, true })
end

cases["AuthorityMode is readable on every peer, and not writable"] = function()
	for authority, modeName in { Owner = "Automatic", Server = "Server" } do
		local world = World.new({ authority = authority })
		for _, peer in { world.server, world:join() } do
			expect.equal(peer.workspace.AuthorityMode, Enum.AuthorityMode[modeName])
		end
		expect.throws("read only", function()
			world.server.workspace.AuthorityMode = Enum.AuthorityMode.Server
		end)
	end
end

cases["with fixed simulation Animators run between BindToAnimation and BindToSimulation"] = function()
	for _, isFixed in { false, true } do
		local world = World.new({ fixedSimulation = isFixed, rig = "R15" })
		local npc, runService = world:spawn(), world.server.game:GetService("RunService")
		local neck, phases = npc.Head.Neck, {}
		local function newRecorder(phase)
			return function()
				local isAnimated = neck.Transform == BENT
				table.insert(phases, if isAnimated then `Animator {phase}` else phase)
				neck.Transform = CFrame.identity
			end
		end
		world:animate(npc, { Neck = BENT })
		runService:BindToSimulation(newRecorder("Late"), Enum.StepFrequency.Hz60, 3000)
		runService:BindToSimulation(newRecorder("Simulation"))
		runService:BindToAnimation(newRecorder("Animation"))
		runService.PreSimulation:Connect(newRecorder("Pre"))
		runService.PostSimulation:Connect(newRecorder("Post"))
		world:step()
		expect.equal(
			table.concat(phases, " "),
			if isFixed
				then "Pre Animation Animator Simulation Late Post"
				else "Animator Pre Animation Simulation Late Post"
		)
	end
end

cases["fixed steps keep their frequency at any frame rate, and advance time()"] = function()
	for _, fps in { 30, 144 } do
		local world = World.new({ fixedSimulation = true, fps = fps })
		local runService, getTime =
			world.server.game:GetService("RunService"), world.server.globals.time
		local intervals, timeBeforeSteps = {}, nil
		local connection = runService:BindToSimulation(function(interval)
			table.insert(intervals, interval)
		end, Enum.StepFrequency.Hz15)
		runService.PreSimulation:Connect(function()
			timeBeforeSteps = getTime()
		end)
		world:step(1)
		expect.near(getTime(), 1, 1e-9)
		expect.near(timeBeforeSteps, 1 - 1 / math.min(fps, 60), 1e-9)
		connection:Disconnect()
		world:step(1)
		expect.equal(intervals, table.create(15, 1 / 15))
	end
end

cases["a bound callback can use only members with Simulation Access"] = function()
	local world = World.new({ fixedSimulation = true, rig = "R15" })
	local npc, errors = world:spawn(), world:expectErrors("has no Simulation Access")
	for _, source in
		{
			"npc.Head.Neck.Transform = CFrame.identity",
			"npc.Head.Name = npc.Humanoid:GetState().Name",
			"npc.Head:Destroy()",
			"npc.Head.Touched:Connect(print)",
		}
	do
		world.server:run(
			`local npc = ... game:GetService("RunService"):BindToSimulation(function() {source} end)`,
			npc
		)
	end
	world:step()
	expect.equal({ #errors, npc.Head.Name }, { 3, "Head" })
end

cases["a controller stands through any state, and lets go only with no force left"] = function()
	local world = World.new()
	local npc = world:spawn({ controller = true })
	local manager = npc.ControllerManager
	for _, state in { "Physics", "FallingDown" } do
		npc.Humanoid:ChangeState(Enum.HumanoidStateType[state])
		world:step(0.5)
		assert(npc.Humanoid:GetState() ~= Enum.HumanoidStateType.Physics, "it entered Physics")
	end
	eachStep(world.server, function()
		manager.ActiveController, manager.GroundController.BalanceMaxTorque = nil, 0
	end)
	world:step(1)
	expect.near(npc:GetPivot().Y, 3, 1e-3)
	eachStep(world.server, function()
		manager.BaseMoveSpeed, manager.GroundController.StandForce = 0, 0
	end)
	world:step(1)
	expect.near(npc:GetPivot().Y, 0.5, 0.05)
end

return cases

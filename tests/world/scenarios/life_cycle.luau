-- The ways in which a ragdoll gets stuck, or leaves something behind.

local Body = require("../Body")
local Game = require("../Game")
local World = require("../engine/World")
local expect = require("../expect")

local CFrame, Enum, Vector3 = World.CFrame, World.Enum, World.Vector3
local HumanoidState = Enum.HumanoidStateType
local IDLE, STAGGERING, RAGDOLL, RECOVERING = 0, 1, 2, 3

local cases = {}

local function walkCycle(time)
	local swing = 0.8 * math.sin(8 * time)
	local turn = CFrame.Angles(swing, 0, 0)
	return { LeftHip = turn, RightShoulder = turn, ["Left Hip"] = turn }
end

cases["going limp in any kind of locomotion ends it, and stays in Physics"] = function()
	for _, state in { "Jumping", "Freefall", "Running", "Climbing", "Swimming" } do
		local world, Teeter = Game.new()
		local client = Game.join(world, { latency = 0.05 })
		local own = client:find(client.character)
		world:animate(client.character, walkCycle)
		client:walk(Vector3.xAxis)
		world:force(client.character, state)
		Teeter.Ragdoll(client.character, { Duration = 0 })
		world:step(3)
		expect.equal(own.Humanoid:GetState(), HumanoidState.Physics, state)

		world:force(client.character, "Running")
		world:step(3 / 60) -- two ChangeState calls in PreSimulation, each landing a frame later
		expect.equal(own.Humanoid:GetState(), HumanoidState.Physics, "after being struck")
		world:step(3)
		local hip, place = Game.joint(own, "LeftHip").Transform, own:GetPivot().Position
		world:step(0.15)
		expect.near(Game.joint(own, "LeftHip").Transform, hip, 0.01, "the walk cycle")
		expect.near(own:GetPivot().Position, place, 0.01)
	end
end

cases["a key held through the get-up walks again, with its animation"] = function()
	local world, Teeter = Game.new()
	local client = Game.join(world, { latency = 0.1 })
	local own = client:find(client.character)
	local stride = CFrame.Angles(0.6, 0, 0)
	world:animate(client.character, { LeftHip = stride, ["Left Hip"] = stride })
	client:walk(Vector3.xAxis)
	Teeter.Ragdoll(client.character, { Duration = 1 })
	Game.await(world, client.character, RECOVERING)
	local running = Game.collect(own.Humanoid.Running)
	Game.await(world, client.character, IDLE)
	world:step(0.6)
	expect.near(running[#running][1], 16, 0.1, "the event that the Animate script plays it on")
	expect.near(own.HumanoidRootPart.AssemblyLinearVelocity, Vector3.xAxis * 16, 0.1)
	expect.equal(Game.joint(own, "LeftHip").Transform, stride)
end

cases["socket limits that the game turned off are off again, and idle is untouched"] = function()
	local world, Teeter = Game.new()
	local client = Game.join(world, { rig = "R15" })
	for _, socket in client.character:GetDescendants() do
		if socket:IsA("BallSocketConstraint") then
			socket.LimitsEnabled, socket.TwistLimitsEnabled = false, false
		end
	end
	world:settle()
	local unchanged = Game.remember(world, client.character)
	local function expectNoWork()
		for _, peer in Game.peers(world) do
			local tally = peer:watch(peer:find(client.character))
			world:step(0.5)
			tally.stop()
			expect.equal({ tally.reads, tally.writes, tally.calls }, { 0, 0, 0 })
		end
	end
	expectNoWork()
	Teeter.Begin(client.character, nil, { Intensity = 5 })
	Game.await(world, client.character, RAGDOLL)
	assert(Game.joint(client.character, "NeckBallSocket").LimitsEnabled)
	Game.await(world, client.character, IDLE)
	world:settle()
	unchanged()
	expectNoWork()
end

cases["the victim is released on time, whatever client, attacker or listeners do"] = function()
	local world, Teeter = Game.new()
	local client, attacker = Game.join(world), world:spawn()
	local errors = world:expectErrors("a careless listener")
	world.server:run([[
		local Teeter = require(game.ReplicatedStorage.Packages.Teeter)
		Teeter.StateChanged:Connect(function() error("a careless listener") end)
		Teeter.StateChanged:Connect(function() task.wait(1000) end)
	]])
	local seen = Game.states(world.server, client.character)
	client:hitch(math.huge)
	Teeter.Hit(client.character, { PoiseDamage = 120, Intensity = 5, Source = attacker })
	attacker:Destroy()
	assert(Game.await(world, client.character, IDLE) < 0.6 + 0.5 + 3 + 1.3 + 0.1)
	expect.equal(seen, { STAGGERING, RAGDOLL, RECOVERING, IDLE })
	expect.equal(#errors, 4)
	assert(Teeter.CanAct(client.character))

	client:hitch(0)
	world:step(1)
	expect.equal(client:find(client.character).Humanoid:GetState(), HumanoidState.Running)
end

cases["every kind of rig, under both kinds of signal"] = function()
	for _, signals in { "Immediate", "Deferred" } do
		local world, Teeter = Game.new({ signals = signals })
		Game.join(world)
		for _, rig in { "R15", "Motor6D", "R6" } do
			for _, without in { false, if rig == "R6" then "Left Arm" else "LeftUpperArm" } do
				local npc = world:spawn({ rig = rig, without = without or nil })
				world:settle()
				local unchanged = Game.remember(world, npc)
				assert(Teeter.IsSupported(npc) and Teeter.Begin(npc, nil, { Intensity = 5 }))
				world:step(1)
				assert(Teeter.Ragdoll(npc))
				expect.equal(Teeter.Hit(npc, { PoiseDamage = 30 }).Outcome, "Held")
				expect.equal(Teeter.Hit(npc, { PoiseDamage = 500 }).TierName, "Knockdown")
				assert(not Teeter.CanAct(npc))
				Game.await(world, npc, IDLE)
				world:step(2.5)
				assert(Teeter.CanAct(npc))
				unchanged()
			end
		end
		expect.equal(world.server.warnings, {})
	end
end

-- Runs `test` on a player and on an NPC that the player drives, in each state.
local function fromEachState(test)
	for _, state in { STAGGERING, RAGDOLL, RECOVERING } do
		for _, isPlayer in { true, false } do
			local world, Teeter =
				Game.new({ signals = if isPlayer then "Deferred" else "Immediate" })
			local client = Game.join(world, { latency = 0.05, jitter = 0.02 })
			local character = if isPlayer then client.character else world:spawn()
			world:settle()
			local unchanged = Game.remember(world, character)
			Game.bringTo(world, character, state)
			test(world, Teeter, character, unchanged)
		end
	end
end

local function expectControlBack(world, character, unchanged)
	Game.await(world, character, IDLE)
	world:step(1)
	local own = world:owner(character):find(character)
	expect.equal(own.Humanoid:GetState(), HumanoidState.Running)
	expect.near(own.HumanoidRootPart.Position.Y, 3, 0.1)
	unchanged()
end

cases["Stop from each state"] = function()
	fromEachState(function(world, Teeter, character, unchanged)
		assert(Teeter.Stop(character))
		expect.equal(Teeter.GetState(character), IDLE)
		expectControlBack(world, character, unchanged)
	end)
end

cases["Recover from each state"] = function()
	fromEachState(function(world, Teeter, character, unchanged)
		Teeter.Recover(character)
		expect.equal(Teeter.GetState(character), RECOVERING)
		expectControlBack(world, character, unchanged)
	end)
end

cases["a teleport from each state is not dragged back"] = function()
	fromEachState(function(world, _, character, unchanged)
		local own = world:owner(character):find(character)
		own:PivotTo(own:GetPivot() + Vector3.new(100, 0, 0))
		expectControlBack(world, character, unchanged)
		expect.near(character:GetPivot().X, 100, 10)
	end)
end

cases["death from each state stays limp, and is no recovery"] = function()
	fromEachState(function(world, Teeter, character)
		local recovered = Game.collect(world.clients[1].Teeter.Recovered)
		character.Humanoid.Health = 0
		assert(not Teeter.Stop(character) and not Teeter.Recover(character))
		world:step(12)
		for _, peer in Game.peers(world) do
			local copy = peer:find(character)
			expect.equal(peer.Teeter.GetState(copy), RAGDOLL)
			assert(Body.isLoose(copy, "LeftKnee"))
			expect.equal(Game.count(copy, "LinearVelocity") + Game.count(copy, "AlignPosition"), 0)
		end
		character.Parent = nil
		world:settle()
		expect.equal(recovered, {})
	end)
end

cases["removal from each state leaves a rig that can be used again"] = function()
	fromEachState(function(world, Teeter, character, unchanged)
		local recovered = Game.collect(Teeter.Recovered)
		character.Parent = world.server.game.ServerStorage
		world:settle()
		for _, peer in Game.peers(world) do
			expect.equal(peer.Teeter.GetCharacters(), {})
			expect.equal(peer:census().strays, 0)
		end
		expect.equal(recovered, {})
		assert(character:GetAttribute(Teeter.ATTRIBUTE) == nil and not character:HasTag(Teeter.TAG))
		character.Parent = world.server.workspace
		expectControlBack(world, character, unchanged)
	end)
end

cases["what the game changes in mid-stumble is kept"] = function()
	local world = Game.new()
	local client = Game.join(world, { latency = 0.05, rig = "R15" })
	local humanoid, waist = client.character.Humanoid, Game.joint(client.character, "Waist")
	humanoid.WalkSpeed = 8
	Game.bringTo(world, client.character, STAGGERING)
	humanoid.WalkSpeed, waist.MaxTorque, waist.AngularStrength = 20, 123, 0.75
	Game.await(world, client.character, IDLE)
	world:settle()
	for _, peer in Game.peers(world) do
		local kept = { peer:find(humanoid).WalkSpeed, peer:find(waist).MaxTorque }
		expect.equal(kept, { 20, 123 })
		expect.equal(peer:find(waist).AngularStrength, 0.75)
	end
end

cases["absurd shoves and frames stay finite and capped"] = function()
	local world, Teeter = Game.new()
	local client = Game.join(world)
	local npc = world:spawn({ position = Vector3.new(200, 0, 0) })
	for _, character in { client.character, npc } do
		local peer = world:owner(character)
		local root = peer:find(character).HumanoidRootPart
		for _, direction in { Vector3.yAxis, Vector3.zero, Vector3.one * 1e30, Vector3.one * 1e-30 } do
			Teeter.Begin(character, direction, { Intensity = 1e6 })
			world:step(0.1)
			assert(root.AssemblyLinearVelocity.Magnitude <= 22.01)
			Teeter.Hit(
				character,
				{ Direction = direction, Position = direction, Intensity = 1e300 }
			)
			Teeter.Ragdoll(character, { Velocity = direction * 1e8 })
			peer:frame()
			world:step(0.1)
			assert(Game.velocity(peer:find(character)).Magnitude <= 151)
			Teeter.Reset(character)
			world:step(3)
			peer:find(character):PivotTo(CFrame.new(if character == npc then 200 else 0, 3, 0))
			world:step(0.5)
		end
		expect.throws("finite", Teeter.Begin, character, Vector3.one * math.huge)

		Teeter.Begin(character, nil, { Preset = { MinDuration = 30, MaxDuration = 60 } })
		world:step(0.2)
		local steps = Game.collect(peer.Teeter.Stepped)
		peer:hitch(5)
		world:step(5.05)
		assert(#steps <= 2, "the steps of a hitch are skipped, not replayed")
		Teeter.Stop(character)
	end
end

cases["offsets do not pile up with no animation, or a throttled one"] = function()
	local function flinch(prepare)
		local world, Teeter = Game.new()
		local client = Game.join(world)
		local npc = world:spawn()
		world:settle()
		local neck, bent = Game.joint(client:find(npc), "Neck"), CFrame.Angles(0, 0.4, 0)
		prepare(world, client, npc, neck, bent)
		Teeter.Hit(npc, { Part = npc.Head, Direction = Vector3.zAxis, PoiseDamage = 0 })
		local poses = {}
		for frame = 1, 240 do
			world:step()
			poses[frame] = neck.Transform
		end
		assert(not poses[8]:FuzzyEq(bent, 0.05), "it flinched")
		expect.equal(neck.Transform, bent)
		return poses
	end
	local animated = flinch(function(world, _, npc, _, bent)
		world:animate(npc, { Neck = bent })
	end)
	local still = flinch(function(_, _, _, neck, bent)
		neck.Transform = bent
	end)
	local throttled = flinch(function(world, client, npc, neck, bent)
		world:animate(npc, { Neck = bent })
		neck.Transform = bent
		client:throttle(npc, true)
	end)
	expect.equal(still, animated)
	expect.equal(throttled, animated)
end

cases["a cape is untouched, and a swapped limb is looked up again"] = function()
	local world = Game.new()
	local client = Game.join(world, { latency = 0.05 })
	local character = client.character
	local cape = world:attach(Body.part(character, "UpperTorso"), "Accessory")
	for _, class in { "AnimationConstraint", "BallSocketConstraint" } do
		local constraint = world.server.Instance.new(class)
		constraint.Name = if class == "AnimationConstraint" then "Neck" else "NeckBallSocket"
		constraint.Parent = cape.Handle
	end
	world:attach(Body.part(character, "RightHand"), "Tool")
	world:settle()
	local unchanged = Game.remember(world, character)
	local tally = world.server:watch(cape)

	Game.bringTo(world, character, RAGDOLL)
	world:replaceLimb(Body.part(character, "LeftLowerArm"))
	world:step(0.3)
	for _, peer in Game.peers(world) do
		local copy = peer:find(character)
		assert(Body.isLoose(copy, "LeftElbow"), "the new limb is limp too")
	end
	expect.equal(
		Game.count(Game.anatomy(client), "TorsionSpringConstraint"),
		#Body.joints(character) - 1
	)
	expect.equal(client:find(character).Humanoid:GetState(), HumanoidState.Physics)
	Game.await(world, character, IDLE)
	world:settle()
	expect.equal(tally.writes, 0)
	unchanged()
end

cases["Stop from a Humanoid listener leaves nothing"] = function()
	local world, Teeter = Game.new({ signals = "Immediate", instantStates = true })
	local npc = world:spawn()
	world:step(0.2)
	local unchanged = Game.remember(world, npc)
	npc.Humanoid.StateChanged:Connect(function(_, new)
		if new == HumanoidState.Physics then
			Teeter.Stop(npc)
		end
	end)
	Teeter.Ragdoll(npc)
	world:step(10)
	unchanged()
	expect.equal(npc.Humanoid:GetState(), HumanoidState.Running)
end

cases["Stop from a DescendantAdded listener leaves nothing"] = function()
	local world, Teeter = Game.new({ signals = "Immediate", instantStates = true })
	local npc = world:spawn()
	world:step(0.2)
	local unchanged = Game.remember(world, npc)
	npc.DescendantAdded:Once(function()
		Teeter.Stop(npc)
	end)
	Teeter.Ragdoll(npc)
	world:step(10)
	unchanged()
end

cases["Ragdoll from a Humanoid listener in mid-Stop"] = function()
	local world, Teeter = Game.new({ signals = "Immediate", instantStates = true })
	local npc = world:spawn()
	world:step(0.2)
	local unchanged = Game.remember(world, npc)
	Teeter.Ragdoll(npc)
	world:step(1)
	npc.Humanoid.StateChanged:Once(function()
		Teeter.Ragdoll(npc)
	end)
	Teeter.Stop(npc)
	world:step(12)
	unchanged()
end

cases["an NPC pooled with Parent = nil comes back as it was"] = function()
	local world, Teeter = Game.new()
	Game.join(world, { latency = 0.05 })
	local npc = world:spawn()
	world:settle()
	local unchanged = Game.remember(world, npc)
	Teeter.Ragdoll(npc)
	world:step(1)
	npc.Parent = nil
	world:step(1)
	Teeter.Reset(npc)
	npc.Parent = world.server.workspace
	world:step(2)
	unchanged()
	expect.equal(npc.Humanoid:GetState(), HumanoidState.Running)
end

cases["Ragdoll and Stop in one frame leave the Humanoid walking"] = function()
	local world, Teeter = Game.new()
	local client = Game.join(world, { latency = 0.05 })
	Teeter.Ragdoll(client.character)
	Teeter.Stop(client.character)
	world:step(3)
	expect.equal(client:find(client.character).Humanoid:GetState(), HumanoidState.Running)
end

cases["Stop wakes an NPC whose ownership goes back to a nearby player"] = function()
	local world, Teeter = Game.new({ autoOwnerRange = 50 })
	Game.join(world, { latency = 0.05 })
	local npc = world:spawn({ position = Vector3.new(5, 0, 0) })
	world:settle()
	Teeter.Ragdoll(npc, { Velocity = Vector3.xAxis })
	world:step(0.2)
	Teeter.Stop(npc)
	world:step(3)
	expect.equal(world:owner(npc):find(npc).Humanoid:GetState(), HumanoidState.Running)
end

return cases

-- Teeter follows what a character is made of now.

local Check = require("../Check")
local Game = require("../Game")
local Meddle = require("../Meddle")
local World = require("../engine/World")
local expect = require("../expect")

local Vector3 = World.Vector3

local ARM = { "LeftHand", "LeftLowerArm", "LeftUpperArm" }
local THROW = Vector3.new(60, 30, 0)

local cases = {}

cases["an arm that was shot off does not change how its owner is thrown"] = function()
	local function thrown(maim)
		local world, Teeter = Game.new()
		local npc = world:spawn()
		maim(npc)
		world:step()
		Teeter.Ragdoll(npc, { Velocity = Vector3.new(20, 20, 0) })
		world:step(0.1)
		return npc.HumanoidRootPart.AssemblyLinearVelocity.X
	end
	local oneArmed = thrown(function(npc)
		for _, name in ARM do
			npc[name]:Destroy()
		end
	end)
	local armBelow = thrown(function(npc)
		Meddle.sever(npc, Vector3.new(0, -300, 0))
	end)
	expect.near(armBelow, oneArmed, 3, "studs/s along the throw")
end

cases["an arm that is shot off a limp body takes no part in the next throw"] = function()
	for _, who in { "npc", "player" } do
		local world, Teeter, character = Check.adrift(who, { latency = 0.05, skew = 0.05 })
		Teeter.Ragdoll(character, { Duration = 0 })
		world:step(0.5)
		Meddle.sever(character, Vector3.new(0, 600, 0))
		world:settle()
		Teeter.Ragdoll(character, { Velocity = THROW, Duration = 0 })
		Check.thrown(world, character, THROW, who)
		expect.near(character.LeftHand.AssemblyLinearVelocity, Vector3.zero, 1, `{who}'s lost hand`)
	end
end

local function expectArmToLand(secondsDead)
	local world, Teeter = Game.new()
	Teeter.Configure({ RagdollOnDeath = true })
	local npc = world:spawn()
	npc.Humanoid.Health = 0
	world:step(secondsDead)
	assert(Teeter.GetController(npc).Mode ~= "Frozen")
	Meddle.sever(npc, Vector3.new(5, 3, 0))
	for _, name in ARM do
		npc[name].AssemblyLinearVelocity = Vector3.new(0, 80 + 200 * (1.1 - secondsDead), 0)
	end
	world:step(5)
	expect.equal(Teeter.GetController(npc).Mode, "Frozen")
	expect.near(npc.LeftHand.Position.Y, 0, 3, "the hand's height")
end

cases["an arm that was shot off is not frozen in mid-air with the corpse"] = function()
	expectArmToLand(1.1)
end

cases["nor is one that was shot off by the killing blow"] = function()
	expectArmToLand(0)
end

cases["a character that loses an arm in any state ends as one that lost it when idle"] = function()
	for state = Game.STAGGERING, Game.RECOVERING do
		local world = Game.new({ signals = "Immediate" })
		local npc, twin = world:spawn(), world:spawn({ position = Vector3.new(50, 0, 0) })
		Game.join(world, { latency = 0.05, skew = -0.05, position = Vector3.new(0, 0, 20) })
		Game.bringTo(world, npc, state)
		Meddle.sever(npc, Vector3.new(0, 3, -30))
		Meddle.sever(twin, Vector3.new(0, 3, -40))
		Game.await(world, npc, Game.IDLE)
		world:step(1)
		for _, peer in Game.peers(world) do
			local changes = World.diff(peer:snapshot(twin), peer:snapshot(npc))
			expect.equal(changes, {}, `from state {state}, on {peer.name}`)
		end
		Check.walk(world, { npc })
	end
end

cases["a character that grew between reactions is thrown as one born that size"] = function()
	local function speed(born)
		local world, Teeter, npc = Check.adrift("npc", { scale = born })
		Teeter.Ragdoll(npc)
		Teeter.Stop(npc)
		npc.Parent = world.server.game.ServerStorage
		npc:ScaleTo(2)
		npc.Parent = world.server.workspace
		world:step(0.1)
		Teeter.Hit(npc, { Impact = "Explosion" })
		world:step(0.2)
		return Game.velocity(npc)
	end
	expect.near(speed(1), speed(2), 1)
end

-- Every limb stays held on, as the body's owner sees it, and the sockets end as the game had them.
local function withSocketsOff(who, skew, start)
	local world, Teeter = Game.new()
	local client = Game.join(world, { latency = 0.1, skew = skew })
	local character = if who == "player"
		then client.character
		else world:spawn({ position = Vector3.new(0, 0, 10) })
	for _, socket in character:GetDescendants() do
		if socket:IsA("BallSocketConstraint") then
			socket.Enabled = false
		end
	end
	world:settle()
	local unchanged, unheld, loose = Game.remember(world, character), 0, 0
	start(Teeter, character)
	for _ = 1, 600 do
		world:step()
		local adrift = false
		for _, joint in world:owner(character):find(character):GetDescendants() do
			if joint:IsA("AnimationConstraint") and not joint.IsKinematic then
				loose += 1
				local socket = joint.Parent[joint.Name .. "BallSocket"]
				adrift = adrift or (joint.MaxForce == 0 and not socket.Enabled)
			end
		end
		unheld += if adrift then 1 else 0
	end
	assert(loose > 30 and Teeter.GetState(character) == Game.IDLE)
	unchanged()
	expect.equal(unheld, 0, `frames in which nothing holds a limb on ({who}, skew {skew})`)
end

local function ragdoll(Teeter, character)
	Teeter.Ragdoll(character, { Duration = 1 })
end

local function stumbleAndFall(Teeter, character)
	Teeter.Begin(character, Vector3.xAxis, { Preset = "Heavy", Seed = 2 })
end

cases["sockets that the game disabled hold a ragdoll, and are off again"] = function()
	withSocketsOff("player", 0, ragdoll)
end

cases["they also hold a player who falls from a stumble, 100 ms from the server"] = function()
	withSocketsOff("player", 0, stumbleAndFall)
end

cases["they hold whether the message or the joints' changes arrive first"] = function()
	for _, skew in { -0.15, 0.15 } do
		withSocketsOff("player", skew, ragdoll)
		withSocketsOff("npc", skew, stumbleAndFall)
	end
end

cases["an arm may be cut off in mid-fall by clearing an end of its joint"] = function()
	for rig, property in { R6 = "Part1", Motor6D = "Part0", R15 = "Attachment0" } do
		local world, Teeter = Game.new({ rig = rig })
		Game.join(world, { position = Vector3.xAxis * 20 })
		local character = Game.join(world).character
		local shoulder =
			character:FindFirstChild(if rig == "R6" then "Left Shoulder" else "LeftShoulder", true)
		Teeter.Ragdoll(character, { Duration = 1 })
		world:step(0.5)
		shoulder[property] = nil
		Game.await(world, character, Game.IDLE)
		world:step(0.5)
		Check.walk(world, { character }, rig)
	end
end

cases["a body whose arm has lost its socket still leaves a corpse"] = function()
	local world, Teeter = Game.new({ rig = "R6" })
	local npc = world:spawn()
	Teeter.Ragdoll(npc)
	world:step(0.5)
	npc["Left Arm"].TeeterSocket:Destroy()
	local corpse = Teeter.LeaveCorpse(npc)
	for _, name in { "Head", "Right Arm", "Left Leg", "Right Leg" } do
		expect.near(corpse[name].Position, npc[name].Position, 0.01, name)
	end
end

return cases

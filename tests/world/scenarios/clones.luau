-- A clone of a reacting character becomes what the original was before its reaction.

local roblox = require("@lune/roblox")

local Body = require("../Body")
local Check = require("../Check")
local Game = require("../Game")
local World = require("../engine/World")
local expect = require("../expect")

local CFrame, Vector3 = World.CFrame, World.Vector3

local cases = {}

-- A character with values of the game's own, which no default could bring back. The function
-- returned fails unless a clone in Workspace is, on every peer, what the character is now.
local function customised(who, options)
	local world, Teeter = Game.new(options)
	local client = Game.join(world, { latency = 0.05, skew = 0.05 })
	local character = if who == "player"
		then client.character
		else world:spawn({ position = Vector3.new(10, 0, 0) })
	character.Humanoid.AutoRotate = who == "player"
	character.Head.CustomPhysicalProperties = roblox.PhysicalProperties.new(2, 0.25, 0.125)
	Game.joint(character, "Waist").AngularStrength = 0.75
	Game.joint(character, "NeckBallSocket").MaxFrictionTorque = 33
	Game.joint(character, "LeftKneeBallSocket").LimitsEnabled = false
	world:settle()
	local before = {}
	for place, peer in Game.peers(world) do
		before[place] = peer:snapshot(character)
	end
	local function expectRestored(copy, label)
		world:step(1)
		for place, peer in Game.peers(world) do
			expect.equal(World.diff(before[place], peer:snapshot(copy)), {}, `{label}, {peer.name}`)
		end
		Check.peersAgree(world, copy, label)
		Check.walk(world, { copy }, label)
	end
	return world, Teeter, character, expectRestored
end

local function place(world, copy)
	copy:PivotTo(CFrame.new(-40, 3, 0))
	copy.Parent = world.server.workspace
end

cases["Reset makes a clone as new"] = function()
	local world, Teeter = Game.new()
	local npc = world:spawn()
	Game.bringTo(world, npc, Game.RAGDOLL)
	local copy = npc:Clone()
	copy.Parent = world.server.workspace
	Teeter.Reset(copy)
	world:step(10)
	expect.equal(Teeter.GetState(copy), Game.IDLE)
	expect.equal({ copy:HasTag(Teeter.TAG), Game.joint(copy, "Neck").IsKinematic }, { false, true })
end

cases["a living clone from any state is restored as it enters the game"] = function()
	for who, signals in { npc = "Deferred", player = "Immediate" } do
		for state = Game.STAGGERING, Game.RECOVERING do
			local world, Teeter, character, expectRestored = customised(who, { signals = signals })
			Game.bringTo(world, character, state)
			local copy = character:Clone()
			place(world, copy)
			world:step()
			expect.equal(Teeter.GetState(character), state, "the original goes on")
			expectRestored(copy, `{who} in state {state}`)
		end
	end
end

cases["so is one made in a slide or a hit-stop, even if it is hit at once"] = function()
	local move = { Reaction = "Flinch", StunSeconds = 0.5, Distance = 2, HitStopSeconds = 0.1 }
	for seconds, signals in { [0.05] = "Deferred", [0.2] = "Immediate" } do
		local world, Teeter = Game.new({ signals = signals })
		local npc = world:spawn()
		Teeter.Hit(npc, { Impact = move })
		world:step(seconds)
		local copies = { npc:Clone(), npc:Clone() }
		for _, copy in copies do
			place(world, copy)
		end
		Teeter.Hit(copies[2], { Impact = move })
		world:step()
		expect.equal(npc.Humanoid.AutoRotate, false, "the original goes on")
		world:step(1.5)
		for _, model in { npc, table.unpack(copies) } do
			expect.equal({ model.Humanoid.AutoRotate, #model:GetTags() }, { true, 0 })
		end
	end
end

cases["so is one of a body that is being carried"] = function()
	local world, Teeter, character, expectRestored = customised("player")
	Teeter.Hold(character)
	world:step(1)
	Teeter.Hold(character, { By = world:spawn().Head })
	world:step(0.5)
	local copy = character:Clone()
	place(world, copy)
	expectRestored(copy, "carried")
end

cases["so is one that enters by way of storage, long after the original has gone"] = function()
	local world, _, npc, expectRestored = customised("npc")
	Game.bringTo(world, npc, Game.RAGDOLL)
	local template = npc:Clone()
	npc:Destroy()
	world:step(40)
	local early = template:Clone()
	template.Parent = world.server.game.ServerStorage
	world:step()
	for label, copy in { ["a clone's clone"] = early, ["from storage"] = template:Clone() } do
		place(world, copy)
		expectRestored(copy, label)
		copy:Destroy()
	end
end

cases["a clone that is thrown in the frame in which it enters is restored afterwards"] = function()
	local world, Teeter, npc, expectRestored = customised("npc")
	Game.bringTo(world, npc, Game.RAGDOLL)
	local copy = npc:Clone()
	place(world, copy)
	assert(Teeter.Ragdoll(copy, { Duration = 1 }))
	world:step(0.5)
	expect.equal({ Teeter.GetState(copy), copy:HasTag(Teeter.TAG) }, { Game.RAGDOLL, true })
	Game.await(world, copy, Game.IDLE)
	expectRestored(copy, "after its own reaction")
end

cases["a clone of a corpse stays limp until Teeter is called on it"] = function()
	for _, secondsDead in { 0.2, 5 } do
		local world, Teeter, npc, expectRestored = customised("npc")
		Game.bringTo(world, npc, Game.RAGDOLL)
		npc.Humanoid.Health = 0
		world:step(secondsDead)
		local copy = npc:Clone()
		copy.Humanoid:SetStateEnabled(World.Enum.HumanoidStateType.Dead, false)
		place(world, copy)
		world:step(1)
		expect.equal(Game.joint(copy, "Neck").IsKinematic, false, "a dead clone's neck")
		copy.Humanoid.Health = 100
		copy.Humanoid:SetStateEnabled(World.Enum.HumanoidStateType.Dead, true)
		Teeter.Reset(copy)
		expectRestored(copy, `{secondsDead} s dead`)
	end
end

cases["a clone that loses an arm before it enters the game is restored, arm and all"] = function()
	local world, Teeter = Game.new()
	local npc = world:spawn()
	Teeter.Ragdoll(npc)
	world:step(0.5)
	local clone = npc:Clone()
	clone.LeftUpperArm.LeftShoulder:Destroy()
	clone.Parent = world.server.workspace
	world:step(0.5)
	expect.equal(clone.LeftUpperArm.CustomPhysicalProperties, nil)
	expect.equal(clone.LeftHand.LeftWrist.IsKinematic, true)
end

cases["a clone of a flinching character has the rest pose"] = function()
	local world, Teeter = Game.new()
	local npc = world:spawn()
	Teeter.Hit(npc, { Impact = "Shotgun", PoiseDamage = 0 })
	world:step(0.1)
	local clone = npc:Clone()
	clone.Parent = world.server.workspace
	world:step(3)
	expect.near(Body.joint(clone, "Waist").Transform, CFrame.identity, 1e-3, "Waist.Transform")
end

cases["a clone of an idle character keeps its own death properties"] = function()
	local world, Teeter = Game.new()
	local npc = world:spawn()
	Teeter.Configure({ RagdollOnDeath = true }, npc)
	world:step()
	local clone = npc:Clone()
	clone.Parent = world.server.workspace
	world:step(1)
	expect.equal({ clone.Humanoid.BreakJointsOnDeath, clone.Humanoid.RequiresNeck }, { true, true })
end

return cases

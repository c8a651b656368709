-- Corpses that outlive their characters, on rigid bodies.

local Body = require("../Body")
local Game = require("../Game")
local Sight = require("../Sight")
local World = require("../engine/World")
local expect = require("../expect")

local Vector3 = World.Vector3

local cases = {}

local function placesOf(character)
	local places = {}
	for _, joint in Body.joints(character) do
		places[joint.Part1.Name] = joint.Part1.Position
	end
	return places
end

local function expectLyingAt(character, places, slack)
	for name, place in places do
		expect.near(character[name].Position, place, slack, name)
	end
end

local function dead(options)
	options.physics = true
	local world, Teeter = Game.new(options)
	Teeter.Configure({ RagdollOnDeath = true, MaxCorpses = 1 })
	local client = Game.join(world, { latency = 0.075 })
	world:script("Script", "Regrow", "", client.character)
	world:step(0.5)
	Teeter.Hit(client.character, { Impact = "Shotgun", Direction = Vector3.xAxis })
	client.character.Humanoid.Health = 0
	world:step(3)
	return world, Teeter, client
end

cases["a corpse that is left at the respawn lies as the body did, and can be hit"] = function()
	for rig, signals in { R15 = "Immediate", Motor6D = "Deferred", R6 = "Deferred" } do
		local world, Teeter, client = dead({ rig = rig, signals = signals })
		local places, corpse = placesOf(client.character), nil
		client.player.CharacterRemoving:Connect(function(character)
			corpse = Teeter.LeaveCorpse(character)
		end)
		world:respawn(client, { position = Vector3.zAxis * 30 })
		world:step(3)
		for _, peer in Game.peers(world) do
			expectLyingAt(peer:find(corpse), places, 0.3)
			expect.equal(peer.Teeter.GetController(peer:find(corpse)).Mode, "Frozen", peer.name)
		end
		expect.equal({ Game.count(corpse, "Script"), corpse.Humanoid.Health }, { 0, 0 })
		Teeter.Hit(corpse, { Impact = "Explosion", Direction = Vector3.xAxis })
		world:step(2)
		assert(corpse.Head.Position.X > places.Head.X + 5, "it was thrown")

		Teeter.LeaveCorpse(client.character)
		world:step()
		expect.equal(corpse.Parent, nil, "the oldest of two, with MaxCorpses at 1")
		expect.equal(Teeter.GetState(client.character), Game.IDLE)
	end
end

cases["a corpse and its body do not push each other apart"] = function()
	local world, Teeter, client = dead({})
	local places, corpse = placesOf(client.character), Teeter.LeaveCorpse(client.character)
	world:step(2)
	expectLyingAt(corpse, places, 0.3)
	world:respawn(client, { position = Vector3.zAxis * 30 })
	world:step(0.1)
	expect.equal(corpse:FindFirstChild("TeeterApart"), nil)
	expect.equal(Teeter.LeaveCorpse(world:spawn({ rig = "Mesh" })), nil)
end

cases["a corpse that is left as the killing blow lands is thrown as the body would be"] = function()
	local function flight(isPlayer, frames)
		local world, Teeter = Game.new({ physics = true })
		Teeter.Configure({ RagdollOnDeath = true })
		local body = isPlayer and Game.join(world, { latency = 0.075 }).character or world:spawn()
		world:step(0.5)
		local from = body.UpperTorso.Position
		body.Humanoid.Health = 0
		Teeter.Hit(body, { Impact = "Explosion", Direction = Vector3.xAxis })
		if frames then
			for _ = 1, frames do
				world:step()
			end
			local original = body
			body = Teeter.LeaveCorpse(original)
			original:Destroy()
		end
		world:step(2)
		return body.UpperTorso.Position.X - from.X
	end
	local usual = flight(false)
	assert(usual > 10)
	for _, trial in { { false, 0 }, { false, 1 }, { false, 4 }, { true, 0 }, { true, 6 } } do
		expect.near(flight(trial[1], trial[2]), usual, 0.25 * usual, `after {trial[2]} frames`)
	end
end

cases["the corpse of a carried body drops, and does not shove its holder"] = function()
	local world, Teeter = Game.new({ physics = true })
	local holder, body = world:spawn(), world:spawn({ position = Vector3.xAxis * 3 })
	world:step(0.3)
	Teeter.Hold(body, { By = holder.UpperTorso })
	world:step(1)
	local stood, corpse = holder.HumanoidRootPart.Position, Teeter.LeaveCorpse(body)
	body:Destroy()
	Sight.during(world, 1.5, function()
		expect.near(holder.HumanoidRootPart.Position.Y, stood.Y, 1.2, "the holder's height")
	end)
	expect.near(
		holder.HumanoidRootPart.Position * Vector3.new(1, 0, 1),
		stood * Vector3.new(1, 0, 1),
		0.5
	)
	assert((corpse.UpperTorso.Position - stood).Magnitude < 5, "it was not flung")
	expect.equal(corpse:FindFirstChild("TeeterApart"), nil)
end

cases["a corpse is not tied to whatever its body was welded to"] = function()
	local world, Teeter = Game.new()
	local npc, carrier = world:spawn(), world:spawn({ position = Vector3.xAxis * 3 })
	local weld = world.server.Instance.new("WeldConstraint")
	weld.Part0, weld.Part1, weld.Parent = carrier.HumanoidRootPart, npc.HumanoidRootPart, npc
	local corpse = Teeter.LeaveCorpse(npc)
	expect.equal(Game.count(corpse, "WeldConstraint"), 0)
	expect.equal({ #Body.joints(corpse), weld.Parent == npc }, { #Body.joints(npc), true })
end

return cases

-- One shot, many hits: those in the frame of a break add to its overshoot, and can deepen its tier.

local Check = require("../Check")
local Game = require("../Game")
local expect = require("../expect")

local cases = {}

-- What each of `count` hits in one frame did: the tier that it broke, or else its outcome.
local function volley(Teeter, character, impact, count)
	local results = {}
	for index = 1, count do
		local result = Teeter.Hit(character, { Impact = impact })
		expect.equal(result.Outcome == "Broke", result.TierName ~= nil, "only a break has a tier")
		results[index] = result.TierName or result.Outcome
	end
	return results
end

cases["twelve shotgun pellets knock down"] = function()
	local world, Teeter = Game.new()
	local npc = world:spawn()
	local results = volley(Teeter, npc, "Shotgun", 12)
	world:step(0.1)
	expect.equal(Teeter.GetState(npc), Game.RAGDOLL)
	expect.equal(results, { "Held", "Stagger", "Knockdown", unpack(table.create(9, "Immune")) })
end

-- A growing list of the breaks that a peer hears of.
local function breaksOn(peer)
	local heard = {}
	peer.Teeter.PoiseBroken:Connect(function(_, tierName, overshoot)
		table.insert(heard, `{tierName} {overshoot}`)
	end)
	return heard
end

cases["only a pellet that deepens the tier is a break, on every peer"] = function()
	for _, signals in { "Deferred", "Immediate" } do
		local world, Teeter = Game.new({ signals = signals })
		local client = Game.join(world, { latency = 0.05 })
		local character, heard = client.character, { breaksOn(world.server), breaksOn(client) }
		local results = volley(Teeter, character, { PoiseDamage = 12 }, 13)
		expect.equal(
			{ unpack(results, 8) },
			{ "Held", "Flinch", "Stagger", "Immune", "Knockdown", "Immune" }
		)
		world:settle()
		local breaks = { "Flinch 8", "Stagger 20", "Knockdown 44" }
		expect.equal(heard, { breaks, breaks }, signals)
		expect.equal(Teeter.GetState(character), Game.RAGDOLL)
		Check.peersAgree(world, character)
		Check.poolsAgree(world, { character })
	end
end

cases["pellets leave the stun and immunity of one hit of their sum"] = function()
	local world, Teeter = Game.new()
	local shot, struck = world:spawn(), world:spawn()
	volley(Teeter, shot, "Shotgun", 4)
	Teeter.Hit(struck, { PoiseDamage = 4 * Teeter.Impacts.Shotgun.PoiseDamage })
	for _, key in { "Current", "StaggerRemaining", "ImmunityRemaining", "LastTierIndex" } do
		expect.equal(
			Teeter.GetPoise(shot):GetState()[key],
			Teeter.GetPoise(struck):GetState()[key],
			key
		)
	end
end

cases["a hit in the next frame deepens nothing, at any frame rate"] = function()
	for _, fps in { 20, 60 } do
		local world, Teeter = Game.new({ fps = fps })
		local npc = world:spawn()
		world:step()
		expect.equal(Teeter.Hit(npc, { PoiseDamage = 100 }).TierName, "Flinch")
		world:step()
		expect.equal(volley(Teeter, npc, "Explosion", 2), { "Immune", "Immune" }, `{fps} fps`)
		expect.equal(Teeter.GetState(npc), Game.IDLE)
	end
end

cases["hyper armor softens the pellets after a break as it does those before"] = function()
	local world, Teeter = Game.new()
	local npc = world:spawn()
	Teeter.GetPoise(npc):SetHyperArmor(true)
	local results = volley(Teeter, npc, { PoiseDamage = 40 }, 14)
	expect.equal({ unpack(results, 10) }, { "Flinch", "Immune", "Stagger", "Immune", "Knockdown" })
end

cases["pellets after a Reset in the same frame start from a full pool"] = function()
	local world, Teeter = Game.new()
	local npc = world:spawn()
	volley(Teeter, npc, "Shotgun", 3)
	Teeter.Reset(npc)
	expect.equal(volley(Teeter, npc, "Shotgun", 2), { "Held", "Stagger" })
end

cases["a pool's own methods never deepen a break"] = function()
	local world, Teeter = Game.new()
	local npc = world:spawn()
	for _, pool in { Teeter.GetPoise(npc), Teeter.Poise.new() } do
		expect.equal(pool:AddPoiseDamage(105).TierName, "Flinch")
		expect.equal(pool:AddPoiseDamage(100).Outcome, "Immune")
		expect.equal(pool:AddPoiseDamageAuto(100).Outcome, "Immune")
		expect.equal(pool:GetState().LastTierIndex, 0)
	end
	expect.equal(Teeter.GetState(npc), Game.IDLE)
end

return cases

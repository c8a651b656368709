-- An error suggests only a close name, and a call that can have no effect warns once.

local Game = require("../Game")
local expect = require("../expect")

local cases = {}

local function expectOneWarning(peer, text)
	expect.equal(#peer.warnings, 1, table.concat(peer.warnings, "\n"))
	assert(string.find(peer.warnings[1], text, 1, true), peer.warnings[1])
	table.clear(peer.warnings)
end

cases["an unknown name with no close match lists the valid names"] = function()
	local world, Teeter = Game.new()
	local npc = world:spawn()
	local names = '"Arrow", "Bullet", "Explosion", "Melee", "Shotgun"'
	expect.throws(`"Taser"; expected one of {names}`, Teeter.Hit, npc, { Impact = "Taser" })
	for _, name in { "RightHand", "LeftHand", "RightLeg", "LeftFoot", "Head" } do
		local message = expect.throws("expected one of", Teeter.ProtectJoints, npc, { name })
		assert(string.find(message, '"RightWrist"', 1, true), message)
	end
end

cases["a typo or a unique part of a name suggests that name"] = function()
	local world, Teeter = Game.new()
	local npc = world:spawn()
	expect.throws('the nearest is "RightWrist"', Teeter.ProtectJoints, npc, { "RightWirst" })
	expect.throws('the nearest is "PoiseDamage"', Teeter.Hit, npc, { Damage = 1 })
end

cases["a setting for the other side warns once"] = function()
	local world, Teeter = Game.new()
	local client = Game.join(world)
	for _ = 1, 2 do
		Teeter.Configure({ OwnFlinchScale = 0.2, Weight = 2 })
		client.Teeter.Configure({ RagdollOnDeath = true, PoseDistance = 100 })
	end
	expectOneWarning(world.server, "OwnFlinchScale has no effect on the server")
	expectOneWarning(client, "RagdollOnDeath has no effect on a client")
end

cases["a move's field that its Reaction ignores warns once"] = function()
	local world, Teeter = Game.new()
	local npc = world:spawn()
	local impacts = {
		Distance = { Distance = 5 },
		StunSeconds = { StunSeconds = 1 },
		WalkScale = { WalkScale = 0.5 },
		Height = { Reaction = "Knockdown", Height = 5 },
		HangSeconds = { Reaction = "Flinch", HangSeconds = 1 },
	}
	for key, impact in impacts do
		Teeter.Hit(npc, { Impact = impact })
		Teeter.Hit(npc, { Impact = impact })
		expectOneWarning(world.server, `{key} has no effect unless Reaction is`)
	end
	Teeter.Hit(npc, { Impact = { Reaction = "Launch", Height = 5, Distance = 5, StunSeconds = 1 } })
	Teeter.Hit(npc, { Impact = { HitStopSeconds = 0.1 } })
	expect.equal(world.server.warnings, {})
end

cases["an anchored victim warns once, when a reaction would move it"] = function()
	local world, Teeter = Game.new()
	local npc = world:spawn()
	npc.HumanoidRootPart.Anchored = true
	Teeter.Hit(npc, { Impact = "Bullet" })
	expect.equal(world.server.warnings, {}, "after a flinch")
	Teeter.Hit(npc, { Impact = "Explosion" })
	Game.await(world, npc, Game.IDLE)
	expectOneWarning(world.server, "its HumanoidRootPart is Anchored")
end

cases["a Hold with Part and no By warns once"] = function()
	local world, Teeter = Game.new()
	local npc = world:spawn()
	Teeter.Hold(npc, { Part = npc.Head })
	Teeter.Hold(npc, { Part = npc.Head })
	expectOneWarning(world.server, "Part has no effect in a Hold without By")
end

return cases

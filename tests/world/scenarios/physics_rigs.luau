-- R6, Motor6Ds and odd bodies, on rigid bodies. Each case makes a good film.

local Body = require("../Body")
local Game = require("../Game")
local Sight = require("../Sight")
local World = require("../engine/World")
local expect = require("../expect")

local Vector3 = World.Vector3

local KINDS = { { rig = "R6" }, { rig = "Motor6D" } }
for _, body in { "Asymmetric", "Ape", "Stilts", "Twisted", "Bones", 1, 2, 3 } do
	table.insert(KINDS, { rig = "R15", body = body })
	table.insert(KINDS, { rig = "Motor6D", body = body })
end

local cases = {}

local function eachKind(few, test)
	Sight.trials(#KINDS, few, function(number)
		local kind = table.clone(KINDS[number])
		kind.name = `{kind.rig}{kind.body or ""}`
		local world, Teeter = Game.new({ physics = true, seed = number })
		local npc = world:spawn(kind)
		world:step(0.5)
		test(world, Teeter, npc)
	end)
end

cases["a shove, a fall and a get-up leave any body standing as it was"] = function()
	eachKind({ 1, 6, 9, 12 }, function(world, Teeter, npc)
		local unchanged, height = Game.remember(world, npc), npc.Head.Position.Y
		local gap, speed, lowest = Sight.worst(), Sight.worst(), math.huge
		local way, preset = Vector3.new(0.2, 0, -1), { RagdollDuration = 1.2 }
		Teeter.Hit(npc, { Impact = "Shotgun", Direction = way })
		Teeter.Begin(npc, way, { Preset = preset, Intensity = 1.6, Seed = 10 })
		Sight.throughout(world, npc, function()
			gap.note(Sight.gap(npc))
			speed.note(Game.velocity(npc).Magnitude, npc.Name)
			lowest = math.min(lowest, npc.Head.Position.Y)
		end)
		gap.atMost(0.15, `studs by which a joint of {npc} opened`)
		speed.atMost(60, "studs/s")
		assert(lowest < height / 2, `{npc} never went down`)
		expect.near(npc.Head.Position.Y, height, 0.2, `the height of {npc}'s head`)
		unchanged(npc.Name)
	end)
end

cases["any body that dies at rest topples within 1.5 s"] = function()
	eachKind({ 1, 3, 4, 8 }, function(world, Teeter, npc)
		Teeter.Configure({ RagdollOnDeath = true })
		local height = npc.Head.Position.Y
		world:step()
		npc.Humanoid.Health = 0
		world:step(1.5)
		local chest = Body.part(npc, "UpperTorso").Position.Y
		assert(npc.Head.Position.Y < 0.4 * height and chest < 0.4 * height, `{npc} is still up`)
		world:stepUntil(function()
			return Teeter.GetController(npc).Mode == "Frozen"
		end, 8)
	end)
end

return cases

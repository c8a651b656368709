-- With no configuration, each built-in weapon impact causes a stumble within eight hits.

local Game = require("../Game")
local World = require("../engine/World")
local expect = require("../expect")

local Vector3 = World.Vector3

local cases = {}

cases["Bullet, Arrow and Shotgun cause a stumble in the documented number of hits"] = function()
	local world, Teeter = Game.new({ fps = 20 })
	for _, interval in { 0.05, 0.5, 2 } do
		for impact, expectedCount in { Bullet = 6, Arrow = 3, Shotgun = 2 } do
			local npc, hitCount = world:spawn(), 0
			while Teeter.GetState(npc) == Game.IDLE and hitCount < 8 do
				world:step(interval)
				Teeter.Hit(npc, { Impact = impact, Direction = Vector3.zAxis })
				hitCount += 1
			end
			local actual, label = { Teeter.GetState(npc), hitCount }, `{impact} every {interval} s`
			expect.equal(actual, { Game.STAGGERING, expectedCount }, label)
			npc:Destroy()
		end
	end
end

return cases

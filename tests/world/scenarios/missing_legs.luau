-- A character with no legs falls instead of stumbling, and no pose stands on its missing legs.

local Body = require("../Body")
local Game = require("../Game")
local Sight = require("../Sight")
local World = require("../engine/World")
local expect = require("../expect")

local CFrame, Vector3 = World.CFrame, World.Vector3

local cases = {}

local function removeLeg(character, side)
	Body.part(character, `{side}UpperLeg`):Destroy()
	for _, partName in { "LowerLeg", "Foot" } do
		local part = character:FindFirstChild(side .. partName)
		if part then
			part:Destroy()
		end
	end
end

local function getMode(Teeter, character)
	return Teeter.GetController(character).Mode
end

cases["a shove fells a character with no legs, and makes one with one leg stumble"] = function()
	for _, rig in { "R15", "Motor6D", "R6" } do
		local world, Teeter = Game.new({ rig = rig })
		local npc = world:spawn()
		removeLeg(npc, "Left")
		Teeter.Begin(npc, Vector3.zAxis, { Seed = 4 })
		expect.equal(getMode(Teeter, npc), "Stumbling", `{rig} with one leg`)
		removeLeg(npc, "Right")
		world:step(2 / 60)
		expect.equal(getMode(Teeter, npc), "Limp", `{rig} that lost its legs in a stumble`)
		Teeter.Stop(npc)
		world:step(0.5)
		Teeter.Hit(npc, { PoiseDamage = 120 })
		expect.equal(getMode(Teeter, npc), "Limp", `{rig} with no legs`)
		Game.await(world, npc, Game.RECOVERING)
		expect.equal(getMode(Teeter, npc), "Settling", `{rig} plays no get-up`)
	end
end

local function getClearance(character)
	local clearance = math.huge
	for _, part in character:GetChildren() do
		if part:IsA("BasePart") and part.Name ~= "HumanoidRootPart" then
			local halfHeight =
				part.CFrame:VectorToObjectSpace(Vector3.yAxis):Abs():Dot(part.Size / 2)
			clearance = math.min(clearance, part.Position.Y - halfHeight)
		end
	end
	return clearance
end

cases["an upright torso with no legs stays on the floor as its crawl starts"] = function()
	local world, Teeter = Game.new({ physics = true })
	local observer = Game.join(world, { latency = 0.05, position = Vector3.new(25, 0, 25) })
	local npc = world:spawn()
	removeLeg(npc, "Left")
	removeLeg(npc, "Right")
	Teeter.Hold(npc, { CrawlSpeed = 3 })
	world:step(0.9)
	npc.HumanoidRootPart.Anchored = true -- keeps the torso upright until the crawl starts
	npc:PivotTo(CFrame.new(0, 1.05, 0))
	world:stepUntil(function()
		return getMode(Teeter, npc) == "Crawling"
	end, 6)
	npc.HumanoidRootPart.Anchored = false
	local clearance = Sight.worst()
	Sight.during(world, 1.5, function()
		clearance.note(getClearance(observer:find(npc)), world.now)
	end)
	clearance.atMost(0.5, "the height of the lowest part in studs")
end

return cases

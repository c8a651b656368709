--!strict
-- Under FallSpeed: notices a long fall, and then the ground that ends it.

local Characters = require("../Runtime/Characters")
local Drops = require("../Model/Rules/Drops")
local ExternalJoints = require("../Rig/ExternalJoints")
local Model = require("../Model/Character/LongFalls")
local Probes = require("../Rig/Probes")
local Rig = require("../Rig")
local Roster = require("./Roster")
local Rulebook = require("../Tuning/Rulebook")
local Watched = require("./Watched")

local DOWN = Vector3.new(0, -Drops.GROUND_REACH, 0)

local LongFalls = {}

--- Finds how high a falling body is, and on what it will land.
function LongFalls.readGround(record: Characters.Record): BasePart?
	local rig = record.Rig
	local result = rig and Probes.cast(rig, rig.Root.Position, DOWN)
	record.Facts.Altitude = if result then result.Distance else math.huge
	return if result then result.Instance :: BasePart else nil
end

-- A lift may start down faster than its rider can follow. It takes two looks to see one go by CFrame.
local function mayBeLift(entry: Watched.Entry, ground: BasePart?): boolean
	local before, height = entry.Ground, if ground then ground.Position.Y else 0
	if ground and before and before.Part == ground then
		return Drops.isSinking(before.Height - height, Rig.velocityOf(ground).Y)
	end
	entry.Ground = { Part = ground, Height = height }
	return before == nil or ground ~= nil
end

local function fall(entry: Watched.Entry)
	local record = Roster.recordOf(entry.Model)
	Roster.change(entry.Model, function(character, facts, now)
		if mayBeLift(entry, LongFalls.readGround(record)) or not record.Rig then
			return {}
		end
		facts.Welded = ExternalJoints.isWelded(record.Model, record.Rig.Root, record.Rig)
		return Model.fall(character, facts, Rulebook.current, now)
	end)
end

--- After `Watched.look`.
function LongFalls.look(entry: Watched.Entry, fallSpeed: number, now: number)
	local drop, gravity, known = entry.Drop, workspace.Gravity, Characters.byModel[entry.Model]
	local height, climb = entry.Root.Position.Y, entry.Root.AssemblyLinearVelocity.Y
	Drops.follow(drop, height, climb, gravity, now)
	local mayFall = not known or Model.mayFall(known.Character)
	if not (mayFall and Drops.isNearlyLong(drop, gravity, fallSpeed)) then
		entry.Ground = nil
		return
	end
	entry.Due = now + 1
	if not entry.Ground or Drops.isLong(drop, height, climb, gravity, fallSpeed, now) then
		fall(entry)
	end
end

return table.freeze(LongFalls)

--!strict
-- Checks, a few times a second, the characters that wait for the world and need no work on each
-- frame: a corpse at rest, or an idle character whose Humanoid cannot be restored yet.

local Characters = require("../Runtime/Characters")
local Corpses = require("../Model/Character/Corpses")
local Modes = require("../Model/Character/Modes")
local Ownership = require("../Rig/Ownership")

type Record = Characters.Record

local INTERVAL_SECONDS = 0.25

local polled: { Record } = {}
local isPolled: { [Record]: true? } = {}

local function isCorpseDisturbed(record: Record): boolean
	local rig = record.Rig
	return not rig
		or Corpses.exceedsRestSpeed(rig.Root.AssemblyLinearVelocity.Magnitude, rig.Skeleton.Scale)
		or Ownership.read(rig.Root) ~= record.Driver
end

local function pollAll()
	local records = polled
	polled = {}
	for _, record in records do
		local isFrozen = record.Character.Mode == Modes.Mode.Frozen
		if isFrozen and not (record.RigChanged or isCorpseDisturbed(record)) then
			table.insert(polled, record)
			continue
		end
		isPolled[record] = nil
		if record.Lease then
			Characters.rouse(record)
		end
	end
	if polled[1] then
		task.delay(INTERVAL_SECONDS, pollAll)
	end
end

--- Has the loop visit `record` again, within INTERVAL_SECONDS of any change that concerns it.
local function add(record: Record)
	if not isPolled[record] then
		isPolled[record] = true
		table.insert(polled, record)
		if #polled == 1 then
			task.delay(INTERVAL_SECONDS, pollAll)
		end
	end
end

return table.freeze({ add = add })

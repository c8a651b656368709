--!strict
-- Shows a hit before the server has heard of it, and remembers not to show it twice.

local Players = game:GetService("Players")

local Character = require("../Model/Character/Character")
local Characters = require("../Runtime/Characters")
local Clock = require("../Model/Maths/Clock")
local Flinches = require("../Playback/Flinches")
local ForceFields = require("../Rig/ForceFields")
local Hits = require("../Model/Character/Hits")
local Lifecycle = require("../Playback/Lifecycle")
local Time = require("../Runtime/Time")
local Types = require("../Types")

type Record = Characters.Record
type Prediction = { Victim: Model, Source: Instance?, Id: number }

local MEMORY_SECONDS = 3 -- far over any round trip

local recent: { Prediction } = {}
local isShown = false

local Predictions = {}

--- In a turn, on the victim or the attacker. Only the local player's own root is held.
function Predictions.pause(record: Record, hit: Hits.Hit)
	local ticks = Clock.nearestTicks(hit.Impact.HitStopSeconds)
	if ticks > 0 and Characters.rigOf(record) then
		Character.holdStill(record.Character, ticks, Time.now())
		Lifecycle.pause(record, record.Model == Players.LocalPlayer.Character)
	end
end

--- In a turn. Returns whether there was anything to show.
function Predictions.show(record: Record, hit: Hits.Hit, given: Types.Hit): boolean
	local facts = Characters.readFacts(record)
	facts.HasForceField = ForceFields.isProtected(record.Model)
	if not record.Rig or Character.isInvulnerable(record.Character, facts, Time.now()) then
		return false
	end
	Predictions.pause(record, hit)
	Flinches.show(record, Flinches.describe(record, record.Rig, hit, given.Part, given.Position))
	if given.Id then
		table.insert(recent, { Victim = record.Model, Source = given.Source, Id = given.Id })
		task.delay(MEMORY_SECONDS, table.remove, recent, 1)
	end
	return true
end

--- The server is about to tell of the hit with this Id. With none, it has done so.
function Predictions.expect(victim: Model?, id: number?, source: Instance?)
	isShown = false
	for _, prediction in recent do
		isShown = isShown
			or (prediction.Victim == victim and prediction.Id == id and prediction.Source == source)
	end
end

--- Whether this client has already shown the hit that it is being told of.
function Predictions.isShown(): boolean
	return isShown
end

return table.freeze(Predictions)

--!strict
-- The holds on each character. Of several grips, the body follows the newest.

local Carriers = require("../Rig/Carriers")
local Characters = require("../Runtime/Characters")
local Crawls = require("../Model/Character/Crawls")
local Grip = require("../Rig/Grip")
local Model = require("../Model/Character/Holds")
local Rig = require("../Rig")
local Roster = require("./Roster")
local Rulebook = require("../Tuning/Rulebook")
local Warnings = require("./Warnings")

type Record = Characters.Record

type Hold = Characters.Hold

local function canCarry(by: Instance, held: Model): boolean
	local holder = Grip.holderOf(by)
	local record = holder and Characters.byModel[holder]
	local hasHealth = not Rig.isDead(holder and holder:FindFirstChildOfClass("Humanoid"))
	return by:IsDescendantOf(workspace)
		and not by:IsDescendantOf(held)
		and Model.canCarry(record and record.Character, hasHealth)
end

local function keep(record: Record, holds: { Hold })
	record.Holds, record.Grip = holds, nil
	local speed = holds[1] and holds[1].CrawlSpeed
	for _, hold in holds do
		record.Grip, speed = hold.Grip or record.Grip, Crawls.speedUnder(speed, hold.CrawlSpeed)
	end
	record.Character.CrawlSpeed = speed
end

local Holds = {}

function Holds.take(
	model: Model,
	by: (Attachment | BasePart)?,
	part: BasePart?,
	crawlSpeed: number?
): Hold?
	local hold: Hold = { CrawlSpeed = crawlSpeed }
	local taken = (not by or canCarry(by, model))
		and Roster.start(model, function(character, facts, now)
			local record, before = Roster.recordOf(model), character.Holds
			local events = Model.takeHold(character, by ~= nil, facts, Rulebook.current, now)
			if record.Rig and character.Holds > before then
				local holds: { Hold } = record.Holds or {}
				hold.Grip = by and { By = by, Joint = Rig.limbAt(record.Rig, part).Index }
				table.insert(holds, hold)
				keep(record, holds)
				if by and Carriers.isAttachedTo(by, record.Rig) then
					Warnings.once(model, "cannot follow By, which is joined to its own body")
				end
			end
			return events
		end)
	return if taken then hold else nil
end

function Holds.release(model: Model, hold: Hold, velocity: Vector3?)
	Roster.change(model, function(character, facts, now)
		local record = Roster.recordOf(model)
		local holds: { Hold } = record.Holds or {}
		local place = table.find(holds, hold)
		if not place then
			return {}
		end
		table.remove(holds, place)
		keep(record, holds)
		local throw = velocity and { X = velocity.X, Y = velocity.Y, Z = velocity.Z }
		return Model.letGo(character, hold.Grip ~= nil, throw, facts, Rulebook.current, now)
	end)
end

function Holds.isActive(model: Model, hold: Hold): boolean
	local record: Record? = Characters.byModel[model]
	local holds = record and record.Holds
	return holds ~= nil and table.find(holds, hold) ~= nil
end

-- A player cannot follow a holder who has teleported so far as to stream out for them.
local function fetch(record: Record, hold: Hold, grip: Grip.Grip, now: number)
	local pivot = record.Model:GetPivot()
	local gap = Grip.pointOf(grip) - pivot.Position
	if Model.mustFetch(gap.Magnitude, hold.Fetched, now) then
		hold.Fetched = now
		record.Model:PivotTo(pivot + gap)
	end
end

--- On each frame: ends any grip that has lost its point or its holder.
function Holds.review(record: Record, now: number)
	local holds: { Hold } = record.Holds or {}
	for _, hold in holds do
		if hold.Grip and not canCarry(hold.Grip.By, record.Model) then
			Holds.release(record.Model, hold) -- once this turn is over
		elseif hold.Grip and hold.Grip == record.Grip and record.Driver and not record.Pinned then
			fetch(record, hold, hold.Grip, now)
		end
	end
end

return table.freeze(Holds)

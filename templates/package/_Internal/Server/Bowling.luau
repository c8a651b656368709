--!strict
-- Under KnockOverSpeed: finds whom each fast body or prop is about to run into.

local Bumps = require("../Model/Rules/Bumps")
local Characters = require("../Runtime/Characters")
local ForceFields = require("../Rig/ForceFields")
local Hits = require("./Hits")
local Model = require("../Model/Character/Bowling")
local Props = require("./Props")
local Reactions = require("../Model/Character/Reactions")
local Rig = require("../Rig")
local Roster = require("./Roster")
local Rulebook = require("../Tuning/Rulebook")
local Skeleton = require("../Model/Skeleton/Skeleton")
local Watched = require("./Watched")

local SLACK = 12 -- studs: a big character's reach, and how far it may have gone since the last look

local bodies: { [Characters.Record]: Props.Prop? } = {} -- those that are thrown
local contact = Bumps.newContact()

local function closingOn(entry: Watched.Entry, prop: Props.Prop, now: number): Vector3
	local root, scale = entry.Root.Position, entry.Root.Size.Y / 2
	contact.Gap = math.huge
	local parts: { BasePart } = prop.Parts or {}
	for _, part in parts do
		local size, isBall = part.Size, part:IsA("Part") and part.Shape == Enum.PartType.Ball
		local x, y, z, xx, yx, zx, xy, yy, zy, xz, yz, zz = part.CFrame:GetComponents()
		-- stylua: ignore
		Bumps.approach(
			contact, x, y, z, xx, xy, xz, yx, yy, yz, zx, zy, zz,
			size.X, size.Y, size.Z, isBall, root.X, root.Y, root.Z, scale
		)
	end
	if contact.Gap == math.huge then
		return Vector3.zero
	end
	local point = Vector3.new(contact.PointX, contact.PointY, contact.PointZ)
	local own = if prop.Mover.IsBody
		then prop.Root.AssemblyLinearVelocity
		else Props.velocityAt(prop, point)
	contact.VelocityX, contact.VelocityY, contact.VelocityZ = own.X, own.Y, own.Z
	contact.VictimVelocityX, contact.VictimVelocityY, contact.VictimVelocityZ =
		entry.Velocity.X, entry.Velocity.Y, entry.Velocity.Z
	return Vector3.new(Bumps.closing(prop.Mover, contact, now))
end

-- Returns the change to the mover's velocity.
local function bump(entry: Watched.Entry, prop: Props.Prop, by: Instance, closing: Vector3): Vector3
	local recoil = Vector3.zero
	Roster.start(entry.Model, function(character, facts, now)
		local rig = Roster.recordOf(entry.Model).Rig
		local mass, seed = if rig then Rig.mass(rig) else 1, Hits.newSeed()
		facts.HasForceField = ForceFields.isProtected(entry.Model)
		-- stylua: ignore
		local x, y, z, events = Model.bump(
			character, prop.Mover, closing.X, closing.Y, closing.Z, mass, seed,
			facts, Rulebook.current, now
		)
		recoil = Vector3.new(x, y, z)
		return events
	end, by)
	return recoil
end

local function mayMeet(entry: Watched.Entry, prop: Props.Prop): boolean
	local record, speed =
		Characters.byModel[entry.Model], Watched.settingsOf(entry.Model).KnockOverSpeed
	return prop.Speed >= Bumps.stumbleSpeed(speed)
		and (not record or Model.isStanding(record.Character))
		and entry.Root.AssemblyRootPart ~= prop.Root
end

-- One victim a frame, since the next meets a mover that the first has slowed.
local function sweep(prop: Props.Prop, by: Instance, now: number): Vector3
	local centre = prop.Root.Position
	local reach = prop.Radius + prop.Speed * Bumps.LEAD_SECONDS + SLACK
	for _, entry in Watched.entries do
		if (entry.Position - centre).Magnitude < reach and mayMeet(entry, prop) then
			local closing = closingOn(entry, prop, now)
			local recoil = if closing == Vector3.zero
				then closing
				else bump(entry, prop, by, closing)
			if recoil ~= Vector3.zero then
				return recoil
			end
		end
	end
	return Vector3.zero
end

local function bowlWith(record: Characters.Record, rig: Rig.Rig, slowest: number, now: number)
	local root, prop = rig.Root, bodies[record]
	local speed = Rig.velocityOf(root).Magnitude
	if not (prop and prop.Root == root) then
		local mover, radius = Bumps.newMover(), rig.Skeleton.Scale * Skeleton.BLOCK_HEIGHT
		-- stylua: ignore
		prop = {
			Root = root, Parts = { root }, Mover = mover, Radius = radius,
			Speed = 0, Tagged = false, Seconds = 0,
		} :: Props.Prop
	end
	assert(prop)
	bodies[record], prop.Speed = prop, speed
	if speed < slowest and not record.Character.Path then
		return
	end
	Model.followBody(
		prop.Mover,
		record.Character,
		Rig.mass(rig),
		record.Facts,
		Rulebook.current,
		now
	)
	if record.Lease and record.Driver then
		Model.creditThrow(prop.Mover, record.Lease.Handover)
	end
	local recoil = sweep(prop, record.Model, now)
	if recoil ~= Vector3.zero then
		Roster.change(record.Model, function(character, facts)
			local x, y, z = recoil.X, recoil.Y, recoil.Z
			return Reactions.pushLimp(character, x, y, z, false, facts, Rulebook.current, now)
		end)
	end
end

--- Each frame. Nothing under the `slowest` speed can do anything to anyone.
local function step(slowest: number, now: number, seconds: number)
	Props.look(slowest, now, seconds)
	for _, prop in Props.busy do
		local recoil = if prop.Speed >= slowest then sweep(prop, prop.Root, now) else Vector3.zero
		if recoil ~= Vector3.zero then
			Props.recoil(prop, recoil)
		end
	end
	for _, record in Characters.awake do
		if record.Rig and Model.isThrown(record.Character) then
			bowlWith(record, record.Rig, slowest, now)
		end
	end
	for record in bodies do
		if not Model.isThrown(record.Character) then
			bodies[record] = nil
		end
	end
end

local function clear()
	table.clear(bodies)
	Props.clear()
end

return table.freeze({ step = step, clear = clear })

-- Roblox's reference for Explosion says: "Constraints will not be broken by an explosion."
-- https://create.roblox.com/docs/reference/engine/classes/Explosion
-- An AnimationConstraint is a Constraint, and r-engine removes a kinematic one.

local constraint = Instance.new("AnimationConstraint")
constraint.IsKinematic = true
for index = 0, 1 do
	local part, attachment = Instance.new("Part"), Instance.new("Attachment")
	attachment.Parent, part.Parent = part, workspace
	constraint[`Attachment{index}`] = attachment
end
constraint.Parent = workspace
task.wait()

local explosion = Instance.new("Explosion")
explosion.Position, explosion.BlastPressure = constraint.Attachment0.WorldPosition, 1000
explosion.Parent = workspace
task.wait(0.2)

print(if constraint.Parent then "@matches" else "@differs")
print("@done")
